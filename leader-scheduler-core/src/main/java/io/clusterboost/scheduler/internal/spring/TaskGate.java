package io.clusterboost.scheduler.internal.spring;

import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Gating;
import io.clusterboost.scheduler.internal.fires.Ticket;
import io.clusterboost.scheduler.internal.timetable.IntervalTimetable;
import io.clusterboost.scheduler.internal.timetable.OneShotTimetable;
import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import io.clusterboost.scheduler.internal.timetable.TaskSpec;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import io.clusterboost.scheduler.internal.timetable.TriggerTimetable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.support.CronTrigger;
import org.springframework.util.ClassUtils;

/** Sorts the tasks of a Spring scheduler into per-cluster, per-node and leader-only. The scheduler lends its threads. */
public final class TaskGate implements TaskScheduler {

    private static final Log log = LogFactory.getLog(TaskGate.class);

    private static final String REACTIVE_SUPPORT =
            "org.springframework.scheduling.annotation.ScheduledAnnotationReactiveSupport";
    private static final String FLUX = "reactor.core.publisher.Flux";

    /** Set while a gate calls its scheduler, so that a second gate behind that lets the task pass, however wrapped. */
    private static final ThreadLocal<Boolean> PASSING = ThreadLocal.withInitial(() -> false);

    private final ElectionSchedules schedules;
    private final TaskScheduler delegate;
    private final Gating gating;
    private final Function<Runnable, Optional<TaskSource>> sources;

    public TaskGate(
            ElectionSchedules schedules,
            TaskScheduler delegate,
            Gating gating,
            Function<Runnable, Optional<TaskSource>> sources) {
        this.schedules = schedules;
        this.delegate = delegate;
        this.gating = gating;
        this.sources = sources;
    }

    /** Whether this thread is inside a gate's call to its scheduler. */
    static boolean isCalling() {
        return PASSING.get();
    }

    @Override
    public Clock getClock() {
        return delegate.getClock();
    }

    @Override
    public @Nullable ScheduledFuture<?> schedule(Runnable task, Trigger trigger) {
        Optional<ScheduledFuture<?>> claimed =
                perCluster(task, (source, options) -> TriggerTimetable.of(trigger, getClock(), source.zone()));
        return claimed.or(() -> unclaimed(task, trigger)).orElse(null);
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, Instant startTime) {
        long instant = Timetable.millis(startTime);
        // A task may schedule its successor within the millisecond of its own fire, which must not count as that one.
        return perCluster(
                        task,
                        (source, options) -> source.declared()
                                ? OneShotTimetable.afterStartUp(
                                        instant, getClock().millis(), options.catchUp())
                                : new OneShotTimetable(
                                        instant, schedules.store().now() + 1))
                .orElseGet(() -> local(task, body -> delegate.schedule(body, startTime)));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Instant startTime, Duration period) {
        return perCluster(task, (source, options) -> new IntervalTimetable(Timetable.millis(startTime), period, false))
                .orElseGet(() -> local(task, body -> delegate.scheduleAtFixedRate(body, startTime, period)));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Duration period) {
        return scheduleAtFixedRate(task, getClock().instant(), period);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Instant startTime, Duration delay) {
        return perCluster(task, (source, options) -> new IntervalTimetable(Timetable.millis(startTime), delay, true))
                .orElseGet(() -> local(task, body -> delegate.scheduleWithFixedDelay(body, startTime, delay)));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Duration delay) {
        return scheduleWithFixedDelay(task, getClock().instant(), delay);
    }

    private Optional<ScheduledFuture<?>> perCluster(
            Runnable task, BiFunction<TaskSource, TaskOptions, Timetable> timetable) {
        if (PASSING.get()) {
            return Optional.empty();
        }
        schedules.tasks().noteGated(task);
        return sources.apply(task)
                .flatMap(source -> source.options(gating)
                        .map(options -> add(task, spec(source, options, timetable.apply(source, options)))));
    }

    private TaskSpec spec(TaskSource source, TaskOptions options, Timetable timetable) {
        TaskSpec spec = TaskSpec.exclusive(
                options.nameOr(source.name()),
                OneShotTimetable.ifEndless(timetable, getClock().millis(), options.catchUp()),
                options);
        boolean twin = source.position() > 1 && schedules.tasks().byKey().containsKey(spec.key());
        return twin ? spec.numbered(source.position()) : spec;
    }

    private ScheduledFuture<?> add(Runnable task, TaskSpec spec) {
        // Finds a wrong scheduler name now, and starts the thread that keeps a follower's JVM alive as it would be
        // without us.
        soon(task, () -> {});
        Ticket.Body<CompletionStage<Outcome>, RuntimeException> body = bodyOf(task);
        return schedules.add(
                spec, ticket -> soon(task, () -> ticket.redeemLasting(body, Thread.currentThread()::interrupt)));
    }

    private static Ticket.Body<CompletionStage<Outcome>, RuntimeException> bodyOf(Runnable task) {
        Class<?> type = TaskSource.unwrap(task).getClass();
        if (type.getName().startsWith(REACTIVE_SUPPORT) && ClassUtils.isPresent(FLUX, type.getClassLoader())) {
            return new ReactiveRuns(task);
        }
        return fire -> {
            task.run();
            return CompletableFuture.completedFuture(Outcome.SUCCEEDED);
        };
    }

    /** The scheduler's error handler sees any failure. */
    private void soon(Runnable task, Runnable body) {
        var unused = passing(() ->
                delegate.schedule(new GatedRunnable(task, body), getClock().instant()));
    }

    /** For a task that the scheduler times by itself. */
    private <T> T local(Runnable task, Function<Runnable, T> scheduling) {
        Runnable body = PASSING.get() ? task : perNodeOrLeaderOnly(task);
        return passing(() -> scheduling.apply(body));
    }

    private Optional<ScheduledFuture<?>> unclaimed(Runnable task, Trigger trigger) {
        if (PASSING.get() || trigger.getClass().getPackageName().equals(CronTrigger.class.getPackageName())) {
            return local(task, body -> Optional.ofNullable(delegate.schedule(body, trigger)));
        }
        BoundedTrigger bounded = new BoundedTrigger(trigger);
        return local(task, body -> Optional.ofNullable(delegate.schedule(bounded.guarding(body), bounded)));
    }

    private Runnable perNodeOrLeaderOnly(Runnable task) {
        Optional<TaskSource> source = sources.apply(task);
        TaskSource unnamed = TaskSource.ofUnnamed(task);
        if (source.isPresent()
                || gating.optionsFor(task.toString(), unnamed.places()).isEmpty()) {
            schedules.tasks().addPerNode(source.orElse(unnamed).name());
            return task;
        }
        log.info("Leader-only task, with no claims or catch-up since it has no name: " + task);
        return new GatedRunnable(task, () -> {
            if (schedules.leadsUnpaused()) {
                task.run();
            }
        });
    }

    private static <T> T passing(Supplier<T> call) {
        boolean outer = PASSING.get();
        PASSING.set(true);
        try {
            return call.get();
        } finally {
            if (!outer) {
                PASSING.remove();
            }
        }
    }
}
