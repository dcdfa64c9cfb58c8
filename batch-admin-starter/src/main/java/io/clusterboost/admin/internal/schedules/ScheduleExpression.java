package io.clusterboost.admin.internal.schedules;

import io.clusterboost.admin.AdminException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A calendar in the terms of an EJB timer, as JBeret sends it. What is left out has that timer's default. */
record ScheduleExpression(
        String second,
        String minute,
        String hour,
        String dayOfMonth,
        String month,
        String dayOfWeek,
        String year,
        String timezone,
        @Nullable String start,
        @Nullable String end) {

    private static final DateTimeFormatter WRITTEN =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter READ = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm[:ss][.SSS][XXX][X]")
            .withResolverStyle(ResolverStyle.STRICT);

    ScheduleExpression {
        second = Objects.requireNonNullElse(second, "0");
        minute = Objects.requireNonNullElse(minute, "0");
        hour = Objects.requireNonNullElse(hour, "0");
        dayOfMonth = Objects.requireNonNullElse(dayOfMonth, "*");
        month = Objects.requireNonNullElse(month, "*");
        dayOfWeek = Objects.requireNonNullElse(dayOfWeek, "*");
        year = Objects.requireNonNullElse(year, "*");
        timezone = Objects.requireNonNullElse(timezone, "");
        start = normal("start", start);
        end = normal("end", end);
    }

    Instant startOr(Instant otherwise) {
        return start == null ? otherwise : Instant.parse(start);
    }

    Instant endOr(Instant otherwise) {
        return end == null ? otherwise : Instant.parse(end);
    }

    String describe() {
        return "hour " + hour + ", minute " + minute + unless("0", ", second ", second)
                + unless("*", ", day ", dayOfMonth) + unless("*", ", weekday ", dayOfWeek)
                + unless("*", ", month ", month) + unless("*", ", year ", year)
                + (start == null ? "" : ", from " + start) + (end == null ? "" : ", until " + end);
    }

    private static String unless(String usual, String label, String value) {
        return value.equals(usual) ? "" : label + value;
    }

    /** A client without JBeret's XML adapter sends epoch milliseconds. */
    private static @Nullable String normal(String field, @Nullable String time) {
        if (time == null || time.isBlank()) {
            return null;
        }
        try {
            return WRITTEN.format(
                    time.matches("\\d{12,14}")
                            ? Instant.ofEpochMilli(Long.parseLong(time))
                            : OffsetDateTime.parse(time, READ).toInstant());
        } catch (DateTimeParseException unreadable) {
            throw AdminException.badRequest(
                    "scheduleExpression." + field + " must be a time with an offset, such as 2030-01-31T18:00:00.000Z");
        }
    }
}
