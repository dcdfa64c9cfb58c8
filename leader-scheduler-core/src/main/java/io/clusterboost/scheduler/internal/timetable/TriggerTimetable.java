package io.clusterboost.scheduler.internal.timetable;

import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.TriggerContext;
import org.springframework.scheduling.support.CronTrigger;
import org.springframework.scheduling.support.PeriodicTrigger;
import org.springframework.scheduling.support.SimpleTriggerContext;

/** The instants of an application's own Spring trigger, which alone deals with time zones and daylight saving. */
public record TriggerTimetable(Trigger trigger, ZoneId defaultZone, String describe) implements Timetable {

    /** The zone name is the one that a {@code @Scheduled} cron was given, and is part of the timetable's name. */
    public static Timetable of(Trigger trigger, Clock clock, String zoneName) {
        if (trigger instanceof PeriodicTrigger periodic) {
            Duration initialDelay = Objects.requireNonNullElse(periodic.getInitialDelayDuration(), Duration.ZERO);
            long start =
                    initialDelay.isZero() ? 0 : Timetable.millis(clock.instant().plus(initialDelay));
            return new IntervalTimetable(start, periodic.getPeriodDuration(), !periodic.isFixedRate());
        }
        if (trigger instanceof CronTrigger cron) {
            String words = ("cron " + cron.getExpression() + " " + zoneName).strip();
            return CronTimetable.knows(cron)
                    ? CronTimetable.of(cron, clock.getZone(), words)
                    : new TriggerTimetable(trigger, clock.getZone(), words);
        }
        return new TriggerTimetable(trigger, clock.getZone(), "trigger");
    }

    @Override
    public boolean isForeign() {
        return true;
    }

    @Override
    public long first(long now) {
        return ask(new SimpleTriggerContext(clockAt(now)));
    }

    @Override
    public long after(TaskRecord record, long floor) {
        return askAfter(floor, floor, floor);
    }

    @Override
    public long afterRun(TaskRecord record, Run run) {
        long finished = run.outcome() == Outcome.CUT_SHORT ? run.started() : run.finished();
        return askAfter(run.scheduled(), run.started(), finished);
    }

    /**
     * The name does not cover the trigger's code. A stored instant is never put off, or a trigger that counts from the
     * moment that it is asked would begin again with each leader.
     */
    @Override
    public TaskRecord revise(TaskRecord record, long since) {
        Run run = record.run();
        long own = run == null ? first(since) : afterRun(record, run);
        if (record.next() == NEVER) {
            return record.withNext(own);
        }
        return record.withNext(Math.min(record.next(), own > since ? own : after(record, since)));
    }

    private long askAfter(long scheduled, long started, long finished) {
        SimpleTriggerContext context = new SimpleTriggerContext(clockAt(finished));
        context.update(Instant.ofEpochMilli(scheduled), Instant.ofEpochMilli(started), Instant.ofEpochMilli(finished));
        return Math.max(ask(context), scheduled + 1);
    }

    private long ask(TriggerContext context) {
        Instant next = trigger.nextExecution(context);
        return next == null ? NEVER : Timetable.millis(next);
    }

    private Clock clockAt(long millis) {
        return Clock.fixed(Instant.ofEpochMilli(millis), defaultZone);
    }
}
