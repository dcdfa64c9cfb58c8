package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.internal.web.SearchText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;

/**
 * One word of a search for executions, in lower case.
 *
 * @param day if the word is a date
 */
record SearchWord(String text, @Nullable Day day) {

    /** A date in the caller's zone. */
    record Day(Instant begin, Instant end) {

        boolean includes(@Nullable Long millis) {
            return millis != null && millis >= begin.toEpochMilli() && millis < end.toEpochMilli();
        }
    }

    /** The longest first, as it is likely to rule out the most. */
    static List<SearchWord> of(SearchText search, ZoneId zone) {
        return search.words().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(word -> new SearchWord(word, dayOf(word, zone)))
                .toList();
    }

    boolean isIn(DetailViews.Summary execution) {
        return text.equals("#" + execution.executionId())
                || text.equals(String.valueOf(execution.executionId()))
                || names(execution.batchStatus())
                || (day != null && day.includes(execution.startTime()))
                || isIn(execution.jobName())
                || isIn(execution.reason())
                || execution.jobParameters().entrySet().stream()
                        .anyMatch(parameter -> isIn(parameter.getKey() + "=" + parameter.getValue()));
    }

    boolean isIn(@Nullable String shown) {
        return shown != null && shown.toLowerCase(Locale.ROOT).contains(text);
    }

    boolean names(BatchStatus status) {
        return SearchText.namesOf(status).contains(text);
    }

    private static @Nullable Day dayOf(String word, ZoneId zone) {
        try {
            LocalDate date = LocalDate.parse(word);
            return word.length() > "2000-01-01".length()
                    ? null
                    : new Day(
                            date.atStartOfDay(zone).toInstant(),
                            date.plusDays(1).atStartOfDay(zone).toInstant());
        } catch (DateTimeParseException noDate) {
            return null;
        }
    }
}
