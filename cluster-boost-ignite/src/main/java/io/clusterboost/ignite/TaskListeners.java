package io.clusterboost.ignite;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/** Calls the task listeners so that none of them can fail a task. */
final class TaskListeners {

    private static final Logger log = LoggerFactory.getLogger(TaskListeners.class);

    private final SingletonSupplier<List<TaskListener>> listeners;
    private final Supplier<ClusterNode> localNode;
    private final CausalClock clock;

    /** Looks the beans up at the first task, as they may need the cluster themselves. */
    TaskListeners(ObjectProvider<TaskListener> beans, Supplier<ClusterNode> localNode, CausalClock clock) {
        this.listeners = SingletonSupplier.of(() -> beans.orderedStream().toList());
        this.localNode = localNode;
        this.clock = clock;
    }

    @Nullable
    Object around(String trackingId, Class<?> type, Supplier<@Nullable Object> task) {
        if (!areInterestedIn(type)) {
            return task.get();
        }
        TaskRun run = new TaskRun(trackingId, type, localNode.get(), clock.tick());
        List<TaskListener.Ending> endings = new ArrayList<>();
        listeners.obtain().forEach(listener -> guard(type, () -> endings.add(listener.started(run))));
        try {
            Object result = task.get();
            endings.forEach(ending -> guard(type, () -> ending.ended(null)));
            return result;
        } catch (Throwable failure) {
            endings.forEach(ending -> guard(type, () -> ending.ended(failure)));
            throw failure;
        }
    }

    void unanswered(TaskRun run) {
        if (areInterestedIn(run.taskClass())) {
            listeners.obtain().forEach(listener -> guard(run.taskClass(), () -> listener.unanswered(run)));
        }
    }

    private boolean areInterestedIn(Class<?> type) {
        return !type.isAnnotationPresent(Unaudited.class) && !listeners.obtain().isEmpty();
    }

    private static void guard(Class<?> type, Runnable notification) {
        try {
            notification.run();
        } catch (RuntimeException | Error failure) {
            log.warn("A task listener failed on {}", type.getName(), failure);
        }
    }
}
