package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.members.Member;
import io.clusterboost.ignite.internal.members.OutgoingCall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.ignite.Ignite;
import org.apache.ignite.compute.ComputeJob;
import org.apache.ignite.compute.ComputeJobResult;
import org.apache.ignite.compute.ComputeJobResultPolicy;
import org.apache.ignite.compute.ComputeTask;
import org.apache.ignite.compute.ComputeTaskNoResultCache;
import org.apache.ignite.lang.IgniteFuture;
import org.jspecify.annotations.Nullable;

/** A call as one Ignite compute task. Nodes of release 0.1.0 know this class by its name, so it must not be moved or renamed. */
final class RemoteCall implements OutgoingCall {

    private final Ignite ignite;
    private final List<Member> members;
    private final byte[] request;
    private final Map<String, CompletableFuture<byte[]>> answers = new HashMap<>();
    private final CompletableFuture<IgniteFuture<?>> sent = new CompletableFuture<>();

    RemoteCall(Ignite ignite, List<Member> members, byte[] request) {
        this.ignite = ignite;
        this.members = members;
        this.request = request;
        members.forEach(member -> answers.put(member.node().id(), member.expect()));
    }

    @Override
    public CompletableFuture<byte[]> answerOf(Member member) {
        return Objects.requireNonNull(answers.get(member.node().id()));
    }

    @Override
    public void send() {
        try {
            IgniteFuture<?> running = ignite.compute().executeAsync(new Fan(), null);
            running.listen(ended -> failUnanswered(null));
            sent.complete(running);
        } catch (RuntimeException failure) {
            failUnanswered(failure);
        } catch (Error failure) {
            answers.values().forEach(answer -> answer.completeExceptionally(failure));
        }
    }

    @Override
    public void cancel(Executor executor) {
        var unused = sent.thenAcceptAsync(IgniteFuture::cancel, executor);
    }

    private void failUnanswered(@Nullable Throwable cause) {
        answers.keySet().forEach(id -> fail(id, cause));
    }

    private void fail(String id, @Nullable Throwable cause) {
        CompletableFuture<byte[]> answer = Objects.requireNonNull(answers.get(id));
        if (!answer.isDone()) {
            answer.completeExceptionally(new NodeLeftException(id, cause));
        }
    }

    /** Only its jobs leave this node, but they carry its name. */
    @ComputeTaskNoResultCache
    @SuppressWarnings("serial")
    private final class Fan implements ComputeTask<Object, Void> {

        @Override
        public Map<ComputeJob, org.apache.ignite.cluster.ClusterNode> map(
                List<org.apache.ignite.cluster.ClusterNode> all, Object unused) {
            Map<ComputeJob, org.apache.ignite.cluster.ClusterNode> jobs = new HashMap<>();
            members.forEach(member -> jobs.put(new RemoteJob(request), member.igniteNode()));
            return jobs;
        }

        @Override
        public ComputeJobResultPolicy result(ComputeJobResult result, List<ComputeJobResult> received) {
            String id = Member.idOf(result.getNode());
            if (result.getException() == null && result.getData() instanceof byte[] answer) {
                Objects.requireNonNull(answers.get(id)).complete(answer);
            } else {
                fail(id, result.getException());
            }
            return ComputeJobResultPolicy.WAIT;
        }

        @Override
        public @Nullable Void reduce(List<ComputeJobResult> results) {
            return null;
        }
    }
}
