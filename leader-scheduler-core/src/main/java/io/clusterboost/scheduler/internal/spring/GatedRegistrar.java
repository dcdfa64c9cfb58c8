package io.clusterboost.scheduler.internal.spring;

import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Gating;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.scheduling.TaskScheduler;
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
    void declaring(TaskSource source, Runnable registration) {
        declaring.set(source);
        try {
            registration.run();
        } finally {
            declaring.remove();
        }
    }

    /** At once, since a {@code SchedulingConfigurer} may schedule a task rather than add it. */
    @Override
    public void setTaskScheduler(TaskScheduler scheduler) {
        ApplicationContext beans = Objects.requireNonNull(context);
        super.setTaskScheduler(new TaskGate(
                beans.getBean(ElectionSchedules.class),
                scheduler,
                beans.getBean(Gating.class),
                task -> Optional.ofNullable(sources.get(task)).or(() -> TaskSource.of(task))));
    }

    @Override
    public void setScheduler(@Nullable Object scheduler) {
        super.setScheduler(scheduler);
        setTaskScheduler(
                Objects.requireNonNull(getScheduler(), "A SchedulingConfigurer has set the scheduler to null"));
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
}
