package io.clusterboost.ignite.internal.members;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.ignite.Ignite;

/** One request on its way to other members. Each answers for itself, and nothing fails over. */
public interface OutgoingCall {

    /** Makes a call that is not yet sent. */
    interface Factory {
        OutgoingCall to(Ignite ignite, List<Member> members, byte[] request);
    }

    CompletableFuture<byte[]> answerOf(Member member);

    /** Blocks while a connection is made. */
    void send();

    /** Interrupts the task wherever it still runs. */
    void cancel(Executor executor);
}
