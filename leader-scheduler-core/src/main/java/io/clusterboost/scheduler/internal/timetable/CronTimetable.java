package io.clusterboost.scheduler.internal.timetable;

import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.support.PrivateFields;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Objects;
import org.springframework.scheduling.support.CronExpression;
import org.springframework.scheduling.support.CronTrigger;
import org.springframework.scheduling.support.SimpleTriggerContext;

/**
 * The instants of one of Spring's cron triggers. They are the trigger's own, except where the clocks change: a time of
 * day comes once a day, as {@link WallTimes} has it.
 *
 * @param lenient whether it passes over the instants that a run outlasts, as all but {@code forFixedExecution} do
 */
record CronTimetable(CronTrigger trigger, CronTimes times, ZoneId zone, boolean lenient, String describe)
        implements Timetable {

    /** False for an application's subclass, which may answer anything. */
    static boolean knows(CronTrigger trigger) {
        return trigger.getClass().getNestHost() == CronTrigger.class;
    }

    static CronTimetable of(CronTrigger trigger, ZoneId defaultZone, String words) {
        ZoneId zone = PrivateFields.find(trigger, "zoneId", ZoneId.class).orElse(defaultZone);
        Instant start = Instant.EPOCH;
        Instant muchLater = start.plus(Duration.ofDays(36_500));
        boolean lenient = !Objects.equals(
                trigger.nextExecution(new SimpleTriggerContext(start, start, start)),
                trigger.nextExecution(new SimpleTriggerContext(start, start, muchLater)));
        return new CronTimetable(
                trigger, new CronTimes(CronExpression.parse(trigger.getExpression())), zone, lenient, words);
    }

    /** A trigger that resumes from a time of its own begins there. */
    @Override
    public long first(long now) {
        Instant time = Instant.ofEpochMilli(now);
        Instant own = trigger.nextExecution(new SimpleTriggerContext(Clock.fixed(time, zone)));
        ZonedDateTime plain = times.expression().next(time.atZone(zone));
        return own == null || (plain != null && own.equals(plain.toInstant())) ? after(now) : own.toEpochMilli();
    }

    @Override
    public long after(TaskRecord record, long floor) {
        return after(floor);
    }

    /** Instants that a run meets only by starting late are kept. */
    @Override
    public long afterRun(TaskRecord record, Run run) {
        long length = lenient && run.outcome() != Outcome.CUT_SHORT ? run.finished() - run.started() : 0;
        return after(run.scheduled() + Math.max(0, length));
    }

    /** The name does not cover the default time zone. */
    @Override
    public TaskRecord revise(TaskRecord record, long since) {
        Run run = record.run();
        long free = Math.max(Math.max(since, record.last()), run == null ? 0 : run.finished());
        return record.withNext(after(Math.min(record.next() - 1, free)));
    }

    private long after(long floor) {
        return times.after(Instant.ofEpochMilli(floor), zone)
                .map(Instant::toEpochMilli)
                .orElse(NEVER);
    }
}
