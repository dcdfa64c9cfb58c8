package io.clusterboost.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.ignite.internal.serialization.Codec;
import io.clusterboost.steps.internal.cluster.Outcome;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ReplyTest {

    private static final class Odd extends RuntimeException {

        private static final long serialVersionUID = 1L;

        private void writeObject(ObjectOutputStream out) throws NotSerializableException {
            throw new NotSerializableException();
        }
    }

    private final Codec codec = new Codec(getClass().getClassLoader());

    @Test
    void anExceptionArrivesAsItself() {
        Throwable sent = new ArithmeticException("by zero");

        Throwable received = ((Outcome.Failed) carry(new Outcome.Failed(sent))).cause();

        assertThat(received).isInstanceOf(ArithmeticException.class).hasMessage("by zero");
        assertThat(received.getStackTrace()).isEqualTo(sent.getStackTrace());
    }

    @Test
    void oneThatCannotTravelArrivesAsText() {
        assertThat(((Outcome.Failed) carry(new Outcome.Failed(new Odd()))).cause())
                .hasMessageContainingAll("Odd", "at io.clusterboost");
    }

    @Test
    void theOtherOutcomesArriveUnchanged() {
        for (Outcome outcome : List.of(
                new Outcome.Stopped(),
                new Outcome.Refused("no file", true),
                new Outcome.OutOfOrder("a key repeats", "orders", true),
                new Outcome.SnapshotLost("its sessions have ended"))) {
            assertThat(carry(outcome)).isEqualTo(outcome);
        }
    }

    private Outcome carry(Outcome outcome) {
        Reply arrived = codec.decode(codec.encode(Reply.of(outcome, codec)));
        return Reply.outcomeOf(CompletableFuture.completedFuture(List.of(arrived)), codec)
                .join();
    }
}
