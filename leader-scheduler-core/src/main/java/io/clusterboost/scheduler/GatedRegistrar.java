package io.clusterboost.scheduler;

import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.scheduling.config.CronTask;
import org.springframework.scheduling.config.FixedDelayTask;
import org.springframework.scheduling.config.FixedRateTask;
import org.springframework.scheduling.config.OneTimeTask;
import org.springframework.scheduling.config.ScheduledTask;
import org.springframework.scheduling.config.ScheduledTaskRegistrar;
import org.springframework.scheduling.config.Task;

/** Remembers which method each task came from, and puts a {@link TaskGate} before whichever scheduler is chosen. */
final class GatedRegistrar extends ScheduledTaskRegistrar {

    @SuppressWarnings("ThreadLocalUsage") // Set only for the length of a call.
    private final ThreadLocal<TaskSource> declaring = new ThreadLocal<>();

    private final Map<Runnable, TaskSource> sources = Collections.synchronizedMap(new WeakHashMap<>());
    private @Nullable ApplicationContext context;

    void setContext(ApplicationContext context) {
        this.context = context;
    }

    /** Attributes the tasks that the registration makes to that method. */
    void declaring(String owner, Method method, Class<?> type, String zone, Runnable registration) {
        declaring.set(TaskSource.ofMethod(
                owner, method, type, context().getEnvironment().resolvePlaceholders(zone)));
        try {
            registration.run();
        } finally {
            declaring.remove();
        }
    }

    /** Runs after every {@code SchedulingConfigurer} has had its say. */
    @Override
    protected void scheduleTasks() {
        ApplicationContext beans = context();
        setTaskScheduler(new TaskGate(
                beans.getBean(ClusterSchedules.class),
                Objects.requireNonNull(getScheduler(), "A SchedulingConfigurer has set the scheduler to null"),
                beans.getBean(LeaderProperties.class).gating(beans),
                task -> Optional.ofNullable(sources.get(task)).or(() -> TaskSource.of(task))));
        super.scheduleTasks();
    }

    @Override
    public @Nullable ScheduledTask scheduleCronTask(CronTask task) {
        return super.scheduleCronTask(noted(task));
    }

    @Override
    public @Nullable ScheduledTask scheduleFixedRateTask(FixedRateTask task) {
        return super.scheduleFixedRateTask(noted(task));
    }

    @Override
    public @Nullable ScheduledTask scheduleFixedDelayTask(FixedDelayTask task) {
        return super.scheduleFixedDelayTask(noted(task));
    }

    @Override
    public @Nullable ScheduledTask scheduleOneTimeTask(OneTimeTask task) {
        return super.scheduleOneTimeTask(noted(task));
    }

    private <T extends Task> T noted(T task) {
        TaskSource source = declaring.get();
        if (source != null) {
            sources.put(task.getRunnable(), source);
        }
        return task;
    }

    private ApplicationContext context() {
        return Objects.requireNonNull(context);
    }
}
