package io.clusterboost.jobs.internal.due;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When each business date falls due, and when it is late.
 *
 * @param dateOffset the days from that on which a run is due to its business date
 */
public record Timetable(
        LocalTime start, @Nullable LocalTime deadline, ZoneId zone, int dateOffset, Predicate<LocalDate> calendar) {

    /** The latest date that has fallen due, whether or not the calendar has it. */
    LocalDate latestDue(Instant now) {
        LocalDate today = LocalDate.ofInstant(now, zone).plusDays(dateOffset);
        return dueAt(today).isAfter(now) ? today.minusDays(1) : today;
    }

    Instant dueAt(LocalDate date) {
        return instantOf(date.minusDays(dateOffset).atTime(start));
    }

    public Optional<Instant> deadlineOf(LocalDate date) {
        LocalDate due = date.minusDays(dateOffset);
        return Optional.ofNullable(deadline)
                .map(time -> instantOf(due.plusDays(time.isAfter(start) ? 0 : 1).atTime(time)));
    }

    boolean isPastDeadline(LocalDate date, Instant now) {
        return deadlineOf(date).filter(now::isAfter).isPresent();
    }

    /** The business dates from one to the other, both included. */
    Stream<LocalDate> dates(LocalDate from, LocalDate to) {
        return from.isAfter(to)
                ? Stream.empty()
                : from.datesUntil(to.plusDays(1)).filter(calendar);
    }

    /** A time that the clock skips comes as it jumps, and one that it repeats comes the first time. */
    private Instant instantOf(LocalDateTime time) {
        ZoneOffsetTransition change = zone.getRules().getTransition(time);
        return change != null && change.isGap()
                ? change.getInstant()
                : time.atZone(zone).toInstant();
    }
}
