package io.clusterboost.scheduler;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.TriggerContext;
import org.springframework.scheduling.support.CronTrigger;
import org.springframework.scheduling.support.PeriodicTrigger;
import org.springframework.scheduling.support.SimpleTriggerContext;

/** The instants of a Spring trigger, which alone deals with time zones and daylight saving. */
record TriggerTimetable(Trigger trigger, ZoneId defaultZone, String describe) implements Timetable {

    private static final Log log = LogFactory.getLog(TriggerTimetable.class);

    /** @param zoneName the zone that a cron trigger was given, if known, since the trigger does not tell */
    static Timetable of(Trigger trigger, Clock clock, String zoneName) {
        if (trigger instanceof PeriodicTrigger periodic) {
            Duration initialDelay = Objects.requireNonNullElse(periodic.getInitialDelayDuration(), Duration.ZERO);
            long start = initialDelay.isZero() ? 0 : clock.millis() + initialDelay.toMillis();
            return new IntervalTimetable(start, periodic.getPeriodDuration(), !periodic.isFixedRate());
        }
        String words =
                trigger instanceof CronTrigger cron ? "cron " + cron.getExpression() + " " + zoneName : "trigger";
        return new TriggerTimetable(trigger, clock.getZone(), words.strip());
    }

    @Override
    public long first(long now) {
        return ask(new SimpleTriggerContext(clockAt(now)));
    }

    @Override
    public long after(TaskRecord record, long floor) {
        return askAfter(floor, floor, floor);
    }

    /** Spring passes over the cron instants that a run outlasts. Those that it meets only by starting late are kept. */
    @Override
    public long afterRun(TaskRecord record, Run run) {
        long lateness = trigger instanceof CronTrigger ? run.started() - run.scheduled() : 0;
        long finished = run.outcome() == Outcome.CUT_SHORT ? run.started() : run.finished();
        return askAfter(run.scheduled(), run.started() - lateness, finished - lateness);
    }

    /** The name does not cover the default time zone, nor the code of an application's own trigger. */
    @Override
    public TaskRecord revise(TaskRecord record, long now) {
        if (record.next() == NEVER) {
            return record.withNext(record.run() == null ? first(now) : afterRun(record, record.run()));
        }
        boolean foreign = trigger instanceof CronTrigger && after(record, record.next() - 1) != record.next();
        return foreign ? record.withNext(after(record, now)) : record;
    }

    private long askAfter(long scheduled, long started, long finished) {
        SimpleTriggerContext context = new SimpleTriggerContext(clockAt(finished));
        context.update(Instant.ofEpochMilli(scheduled), Instant.ofEpochMilli(started), Instant.ofEpochMilli(finished));
        return Math.max(ask(context), scheduled + 1);
    }

    private long ask(TriggerContext context) {
        try {
            Instant next = trigger.nextExecution(context);
            return next == null ? NEVER : next.toEpochMilli();
        } catch (RuntimeException failure) {
            log.error("A trigger failed, which ends its schedule until the next leader asks it again", failure);
            return NEVER;
        }
    }

    private Clock clockAt(long millis) {
        return Clock.fixed(Instant.ofEpochMilli(millis), defaultZone);
    }
}
