package io.clusterboost.ignite.internal.tasks;

import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.TaskListener;
import io.clusterboost.ignite.TaskRun;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/** Calls the task listeners so that none of them can fail a task. */
public final class TaskListeners {

    private static final Logger log = LoggerFactory.getLogger(TaskListeners.class);

    private final SingletonSupplier<List<TaskListener>> listeners;
    private final Supplier<ClusterNode> localNode;
    private final CausalClock clock;

    /** Looks the beans up at the first task, as they may need the cluster themselves. */
    public TaskListeners(ObjectProvider<TaskListener> beans, Supplier<ClusterNode> localNode, CausalClock clock) {
        this.listeners = SingletonSupplier.of(() -> beans.orderedStream().toList());
        this.localNode = localNode;
        this.clock = clock;
    }

    @Nullable
    Object around(TaskRequest request, int step, Supplier<@Nullable Object> task) {
        if (!request.steps().get(step).audited() || listeners.obtain().isEmpty()) {
            return task.get();
        }
        TaskRun run = request.runOf(step, localNode.get(), clock.tick());
        List<TaskListener.Ending> endings = new ArrayList<>();
        listeners.obtain().forEach(listener -> guard(run, () -> endings.add(listener.started(run))));
        try {
            Object result = task.get();
            endings.forEach(ending -> guard(run, () -> ending.ended(null)));
            return result;
        } catch (Throwable failure) {
            endings.forEach(ending -> guard(run, () -> ending.ended(failure)));
            throw failure;
        }
    }

    void unanswered(TaskRequest request, ClusterNode node) {
        List<TaskRun> runs = IntStream.range(0, request.steps().size())
                .filter(step -> request.steps().get(step).audited())
                .mapToObj(step -> request.runOf(step, node, clock.tick()))
                .toList();
        if (!runs.isEmpty()) {
            listeners.obtain().forEach(listener -> guard(runs.get(0), () -> listener.unanswered(runs)));
        }
    }

    private static void guard(TaskRun run, Runnable notification) {
        try {
            notification.run();
        } catch (RuntimeException | Error failure) {
            log.warn("A task listener failed on {}", run.taskName(), failure);
        }
    }
}
