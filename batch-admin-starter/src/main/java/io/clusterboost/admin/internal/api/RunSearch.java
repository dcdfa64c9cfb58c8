package io.clusterboost.admin.internal.api;

import io.clusterboost.jobs.RoutineRun;
import io.clusterboost.jobs.Routines;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a routine's runs by the words that the dashboard shows of them. It goes back from a date until it has a page.
 *
 * @param shownNote a run's note without its secrets, which must not be found
 */
record RunSearch(Routines routines, String routine, Function<RoutineRun, String> shownNote) {

    private static final int MOST_DAYS = 1100;
    private static final int DAYS_AT_ONCE = 50;
    private static final int PAGE = 100;

    /** All the runs of these dates that match, oldest first. */
    record Found(LocalDate from, LocalDate to, List<RoutineRun> runs) {}

    /** A word that is a date replaces the range. */
    Found find(String text, @Nullable LocalDate from, LocalDate to) {
        List<String> words = List.of(plain(text).strip().split("\\s+", -1));
        Optional<LocalDate> named = words.stream().flatMap(RunSearch::asDate).findFirst();
        LocalDate last = named.orElse(to);
        LocalDate limit = last.minusDays(MOST_DAYS - 1);
        LocalDate earliest = named.orElse(from == null ? limit : later(from, limit));
        List<RoutineRun> found = new ArrayList<>();
        LocalDate reached = last.plusDays(1);
        do {
            LocalDate end = reached.minusDays(1);
            reached = later(earliest, reached.minusDays(DAYS_AT_ONCE));
            found.addAll(
                    0,
                    routines.runs(routine, reached, end).stream()
                            .filter(run -> words.stream().allMatch(textOf(run)::contains))
                            .toList());
        } while (found.size() < PAGE && reached.isAfter(earliest));
        LocalDate first = found.size() > PAGE ? found.get(found.size() - PAGE).date() : reached;
        found.removeIf(run -> run.date().isBefore(first));
        return new Found(first, last, found);
    }

    private String textOf(RoutineRun run) {
        return plain(routine + " " + run.date() + " " + run.job() + " " + run.state() + " " + run.origin() + " attempt "
                + run.attempt() + (run.executionId() == null ? " " : " #" + run.executionId() + " ")
                + shownNote.apply(run));
    }

    private static String plain(String text) {
        return text.toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static LocalDate later(LocalDate one, LocalDate other) {
        return one.isAfter(other) ? one : other;
    }

    private static Stream<LocalDate> asDate(String word) {
        try {
            return word.length() == "2027-01-31".length() ? Stream.of(LocalDate.parse(word)) : Stream.empty();
        } catch (DateTimeParseException other) {
            return Stream.empty();
        }
    }
}
