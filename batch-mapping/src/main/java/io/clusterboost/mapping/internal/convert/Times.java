package io.clusterboost.mapping.internal.convert;

import io.clusterboost.mapping.BadValueException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Date;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Conversions among local times, and among instants. Only a {@link Timestamp} is both, by JDBC's definition. */
@SuppressWarnings("JavaUtilDate") // Users' classes have these types.
final class Times {

    private static final Map<Class<?>, Function<LocalDateTime, Object>> FROM_LOCAL = Map.ofEntries(
            Map.entry(LocalDateTime.class, local -> local),
            Map.entry(LocalDate.class, Times::day),
            Map.entry(java.sql.Date.class, local -> java.sql.Date.valueOf(day(local))),
            Map.entry(Timestamp.class, Timestamp::valueOf),
            Map.entry(Date.class, Timestamp::valueOf));

    private static final Map<Class<?>, Function<OffsetDateTime, Object>> FROM_INSTANT = Map.ofEntries(
            Map.entry(OffsetDateTime.class, time -> time),
            Map.entry(Instant.class, OffsetDateTime::toInstant),
            Map.entry(ZonedDateTime.class, OffsetDateTime::toZonedDateTime),
            Map.entry(Timestamp.class, time -> Timestamp.from(time.toInstant())),
            Map.entry(Date.class, time -> Timestamp.from(time.toInstant())));

    private Times() {}

    static @Nullable Conversion between(Class<?> from, Class<?> to) {
        Function<LocalDateTime, Object> fromLocal = FROM_LOCAL.get(to);
        if (fromLocal != null && FROM_LOCAL.containsKey(from)) {
            return value -> fromLocal.apply(local(value));
        }
        Function<OffsetDateTime, Object> fromInstant = FROM_INSTANT.get(to);
        if (fromInstant != null && FROM_INSTANT.containsKey(from)) {
            return value -> fromInstant.apply(instant(value));
        }
        if (from == Time.class && to == LocalTime.class) {
            return Times::modern;
        }
        return from == LocalTime.class && to == Time.class ? value -> legacy((LocalTime) value) : null;
    }

    /**
     * Of an hour that occurs twice, PostgreSQL takes the later. Java's first and last times stand for the infinities.
     */
    static @Nullable Conversion inZone(Class<?> from, Class<?> to, ZoneId zone) {
        Function<OffsetDateTime, Object> fromInstant = FROM_INSTANT.get(to);
        if (fromInstant != null && FROM_LOCAL.containsKey(from)) {
            return value -> {
                LocalDateTime local = local(value);
                return fromInstant.apply(
                        isInfinite(local)
                                ? (local.getYear() > 0 ? OffsetDateTime.MAX : OffsetDateTime.MIN)
                                : local.atZone(zone).withLaterOffsetAtOverlap().toOffsetDateTime());
            };
        }
        Function<LocalDateTime, Object> fromLocal = FROM_LOCAL.get(to);
        if (fromLocal != null && FROM_INSTANT.containsKey(from)) {
            return value -> {
                OffsetDateTime instant = instant(value);
                LocalDateTime local = instant.toLocalDateTime();
                return fromLocal.apply(
                        isInfinite(local)
                                ? local
                                : instant.atZoneSameInstant(zone).toLocalDateTime());
            };
        }
        return null;
    }

    private static boolean isInfinite(LocalDateTime time) {
        return Math.abs(time.getYear()) == Year.MAX_VALUE;
    }

    static boolean needsZone(Class<?> from, Class<?> to) {
        return (FROM_LOCAL.containsKey(from) && FROM_INSTANT.containsKey(to))
                || (FROM_INSTANT.containsKey(from) && FROM_LOCAL.containsKey(to));
    }

    /** The java.time form of a {@link Date} or one of its subclasses. */
    static TemporalAccessor modern(Object value) {
        if (value instanceof Time time) {
            return time.toLocalTime().withNano(Math.floorMod(time.getTime(), 1000) * 1_000_000);
        }
        return value instanceof java.sql.Date date ? date.toLocalDate() : local(value);
    }

    private static Time legacy(LocalTime time) {
        if (!time.withNano(0).equals(time)) {
            throw new BadValueException(time, "has a fraction of a second, which a java.sql.Time does not hold");
        }
        return Time.valueOf(time);
    }

    private static LocalDateTime local(Object value) {
        if (value instanceof LocalDateTime local) {
            return local;
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        if (value instanceof java.sql.Date date) {
            return date.toLocalDate().atStartOfDay();
        }
        return (value instanceof Timestamp stamp ? stamp : new Timestamp(((Date) value).getTime())).toLocalDateTime();
    }

    private static OffsetDateTime instant(Object value) {
        if (value instanceof Timestamp stamp) {
            return stamp.toInstant().atOffset(ZoneOffset.UTC);
        }
        if (value instanceof Date date) {
            return Instant.ofEpochMilli(date.getTime()).atOffset(ZoneOffset.UTC);
        }
        return value instanceof Instant instant
                ? instant.atOffset(ZoneOffset.UTC)
                : OffsetDateTime.from((TemporalAccessor) value);
    }

    private static LocalDate day(LocalDateTime local) {
        if (!local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new BadValueException(local, "has a time of day, which a date does not hold");
        }
        return local.toLocalDate();
    }
}
