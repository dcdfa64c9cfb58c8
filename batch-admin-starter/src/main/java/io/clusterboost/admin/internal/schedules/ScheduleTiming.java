package io.clusterboost.admin.internal.schedules;

import io.clusterboost.admin.AdminException;
import io.clusterboost.scheduler.TaskStatus;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.stored.Recurrence;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import io.clusterboost.scheduler.internal.timetable.WallTimes;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.util.StringUtils;

/**
 * When a schedule fires. Each method refuses, as an {@link AdminException}, what is impossible or says two things.
 *
 * @param zone fixed at creation, since the nodes' own zones may differ
 */
record ScheduleTiming(ScheduleConfig config, ZoneId zone, Instant created) {

    private static final long MOST_MINUTES = Duration.ofDays(36_500).toMinutes();

    static ZoneId zoneOf(ScheduleConfig config) {
        ScheduleExpression expression = config.scheduleExpression();
        refuseIf(
                config.cron() == null && StringUtils.hasText(config.timezone()),
                "timezone goes with cron. A scheduleExpression has its own, and minutes need none.");
        String name = expression != null ? expression.timezone() : Objects.requireNonNullElse(config.timezone(), "");
        try {
            return name.isBlank() ? ZoneId.systemDefault() : ZoneId.of(asListed(name.strip()));
        } catch (DateTimeException unknown) {
            throw AdminException.badRequest("There is no time zone '%s'. /schedules/timezones lists them."
                    .formatted(StringUtils.truncate(name, 60)));
        }
    }

    private static String asListed(String zone) {
        return ZoneId.getAvailableZoneIds().stream()
                .filter(zone::equalsIgnoreCase)
                .findFirst()
                .orElse(zone);
    }

    /** The first fire after the latest run that is past and will not be caught up. A delay after each run has none. */
    Optional<Instant> passedOver(TaskStatus task) {
        Timetable timetable = recurrence().timetable();
        if (timetable.fromEnd()) {
            return Optional.empty();
        }
        long first = timetable.first(0);
        long last = task.lastFire() == null ? 0 : task.lastFire().scheduledAt().toEpochMilli();
        long due = last < first ? first : timetable.after(TaskRecord.NONE.startingAt(first), last);
        long next = task.nextFire() == null ? Long.MAX_VALUE : task.nextFire().toEpochMilli();
        return due < Math.min(next, System.currentTimeMillis())
                ? Optional.of(Instant.ofEpochMilli(due))
                : Optional.empty();
    }

    Recurrence recurrence() {
        Instant earliest = created.plus(minutes("initialDelay", config.initialDelay()));
        Duration interval = minutes("interval", config.interval());
        Duration afterDelay = minutes("afterDelay", config.afterDelay());
        ScheduleExpression expression = config.scheduleExpression();
        String cron = config.cron();
        boolean repeats = !interval.isZero() || !afterDelay.isZero();
        refuseIf(
                Collections.frequency(List.of(expression != null, cron != null, repeats), true) > 1,
                "Give only one of scheduleExpression, cron, and interval or afterDelay");
        if (expression != null) {
            Instant start = Collections.max(List.of(earliest, expression.startOr(earliest)));
            return calendar(new CalendarFields(expression), start, expression.endOr(Instant.MAX));
        }
        if (cron != null) {
            return calendar(new Cron(cron), earliest, Instant.MAX);
        }
        if (!interval.isZero()) {
            return Recurrence.fixedRate(earliest, interval);
        }
        return repeats ? Recurrence.fixedDelay(earliest, afterDelay) : Recurrence.once(earliest);
    }

    String describe() {
        ScheduleExpression expression = config.scheduleExpression();
        if (expression != null || config.cron() != null) {
            return (expression != null ? expression.describe() : "cron " + config.cron()) + " (" + zone + ")";
        }
        if (config.interval() > 0) {
            return "every " + config.interval() + " min";
        }
        return config.afterDelay() > 0 ? config.afterDelay() + " min after each run" : "once";
    }

    private Recurrence calendar(WallTimes times, Instant start, Instant end) {
        Function<Instant, Optional<Instant>> after =
                floor -> times.after(floor, zone).filter(next -> !next.isAfter(end));
        Instant first = after.apply(start.minusMillis(1))
                .orElseThrow(() -> AdminException.badRequest("This schedule would never fire: " + describe()));
        return Recurrence.calendar(first, after);
    }

    private static Duration minutes(String field, long value) {
        refuseIf(value < 0 || value > MOST_MINUTES, field + " must be from 0 to " + MOST_MINUTES + " minutes");
        return Duration.ofMinutes(value);
    }

    private static void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw AdminException.badRequest(message);
        }
    }
}
