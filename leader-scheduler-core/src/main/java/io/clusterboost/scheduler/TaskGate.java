package io.clusterboost.scheduler;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.Trigger;

/** Sorts the tasks of a Spring scheduler into per-cluster, per-node and leader-only. The scheduler lends its threads. */
final class TaskGate implements TaskScheduler {

    private static final Log log = LogFactory.getLog(TaskGate.class);

    private final ClusterSchedules schedules;
    private final TaskScheduler delegate;
    private final Gating gating;
    private final Function<Runnable, Optional<TaskSource>> sources;

    TaskGate(
            ClusterSchedules schedules,
            TaskScheduler delegate,
            Gating gating,
            Function<Runnable, Optional<TaskSource>> sources) {
        this.schedules = schedules;
        this.delegate = delegate;
        this.gating = gating;
        this.sources = sources;
    }

    @Override
    public Clock getClock() {
        return delegate.getClock();
    }

    @Override
    public @Nullable ScheduledFuture<?> schedule(Runnable task, Trigger trigger) {
        Optional<ScheduledFuture<?>> claimed =
                perCluster(task, (source, options) -> TriggerTimetable.of(trigger, getClock(), source.zone()));
        return claimed.isPresent() ? claimed.get() : delegate.schedule(local(task), trigger);
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, Instant startTime) {
        long instant = startTime.toEpochMilli();
        // A task may schedule its successor within the millisecond of its own fire, which must not count as that one.
        return perCluster(
                        task,
                        (source, options) -> source.declared()
                                ? OneShotTimetable.afterStartUp(
                                        instant, getClock().millis(), options.catchUp())
                                : new OneShotTimetable(
                                        instant, schedules.store().now() + 1))
                .orElseGet(() -> delegate.schedule(local(task), startTime));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Instant startTime, Duration period) {
        return perCluster(task, (source, options) -> new IntervalTimetable(startTime.toEpochMilli(), period, false))
                .orElseGet(() -> delegate.scheduleAtFixedRate(local(task), startTime, period));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Duration period) {
        return scheduleAtFixedRate(task, getClock().instant(), period);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Instant startTime, Duration delay) {
        return perCluster(task, (source, options) -> new IntervalTimetable(startTime.toEpochMilli(), delay, true))
                .orElseGet(() -> delegate.scheduleWithFixedDelay(local(task), startTime, delay));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Duration delay) {
        return scheduleWithFixedDelay(task, getClock().instant(), delay);
    }

    private Optional<ScheduledFuture<?>> perCluster(
            Runnable task, BiFunction<TaskSource, TaskOptions, Timetable> timetable) {
        if (task instanceof GatedRunnable) {
            return Optional.empty();
        }
        return sources.apply(task)
                .flatMap(source -> (source.declared() ? gating : gating.optedIn())
                        .optionsFor(source.name(), source.places())
                        .map(options -> add(
                                task,
                                TaskSpec.exclusive(
                                        options.nameOr(source.name()), timetable.apply(source, options), options))));
    }

    private ScheduledFuture<?> add(Runnable task, TaskSpec spec) {
        // Finds a wrong scheduler name now, and starts the thread that keeps a follower's JVM alive as it would be
        // without us.
        soon(task, () -> {});
        return schedules.add(spec, ticket -> soon(task, () -> redeem(ticket, task)));
    }

    private static void redeem(Ticket ticket, Runnable task) {
        Ticket.Body<RuntimeException> body = fire -> {
            task.run();
            return Outcome.SUCCEEDED;
        };
        ticket.redeem(body, Thread.currentThread()::interrupt);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The scheduler's error handler sees any failure.
    private void soon(Runnable task, Runnable body) {
        delegate.schedule(new GatedRunnable(task, body), getClock().instant());
    }

    /** For a task that the scheduler times by itself. */
    private Runnable local(Runnable task) {
        if (task instanceof GatedRunnable) {
            return task;
        }
        Optional<TaskSource> source = sources.apply(task);
        if (source.isPresent()) {
            schedules.tasks().addPerNode(source.get().name());
        } else if (gating.optionsFor(
                        task.toString(), List.of(TaskSource.unwrap(task).getClass()))
                .isPresent()) {
            log.info("Leader-only task, with no claims or catch-up since it has no name: " + task);
            return new GatedRunnable(task, () -> {
                if (schedules.leadsUnpaused()) {
                    task.run();
                }
            });
        }
        return new GatedRunnable(task, task);
    }
}
