package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.tasks.TaskRunner;
import java.util.concurrent.CompletableFuture;
import org.apache.ignite.Ignite;
import org.apache.ignite.compute.ComputeJob;
import org.apache.ignite.compute.ComputeJobContext;
import org.apache.ignite.resources.IgniteInstanceResource;
import org.apache.ignite.resources.JobContextResource;
import org.jspecify.annotations.Nullable;

/**
 * The part of a call that travels. It hands its request to the node's {@link TaskRunner} and suspends itself, so that
 * no task, however long, occupies a thread of Ignite's. Ignite cancels it when the caller cancels or leaves.
 *
 * <p>Nodes of release 0.1.0 know this class by its name, so it must not be moved or renamed.
 */
@SuppressWarnings("NullAway.Init") // Ignite injects the resources, and skips initializers on the receiving node.
final class RemoteJob implements ComputeJob {

    private static final long serialVersionUID = 1L;

    private final byte[] request;

    @IgniteInstanceResource
    private transient Ignite ignite;

    @JobContextResource
    private transient ComputeJobContext context;

    private transient @Nullable CompletableFuture<byte[]> answer;
    private transient boolean cancelled;

    RemoteJob(byte[] request) {
        this.request = request;
    }

    /** Completed once the node's context has started. Requests may arrive before that, and wait for it. */
    static CompletableFuture<TaskRunner> runnerOf(Ignite ignite) {
        return ignite.cluster()
                .<String, CompletableFuture<TaskRunner>>nodeLocalMap()
                .computeIfAbsent(TaskRunner.class.getName(), key -> new CompletableFuture<>());
    }

    /** Called once on arrival and once more for the result, which is null if the task was cut short. */
    @Override
    public @Nullable Object execute() {
        CompletableFuture<byte[]> pending = new CompletableFuture<>();
        synchronized (this) {
            if (cancelled || answer != null) {
                return answer == null || answer.isCompletedExceptionally() ? null : answer.join();
            }
            answer = pending;
        }
        context.holdcc();
        var unused = runnerOf(ignite).thenAccept(runner -> runner.submit(request, pending, context::callcc));
        return null;
    }

    @Override
    public void cancel() {
        CompletableFuture<byte[]> pending;
        synchronized (this) {
            cancelled = true;
            pending = answer;
        }
        if (pending != null) {
            pending.cancel(true);
        }
    }
}
