package io.clusterboost.admin.internal.web;

import io.clusterboost.admin.AdminException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;

/** The {@code q} of any list: words in lower case, each of which an entry must show somewhere. */
public record SearchText(List<String> words) {

    private static final int LONGEST = 200;

    public static SearchText of(String search) {
        if (search.length() > LONGEST) {
            throw AdminException.badRequest("q may have at most " + LONGEST + " characters");
        }
        return new SearchText(Stream.of(search.toLowerCase(Locale.ROOT).split("\\s+"))
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList());
    }

    /** The status by the API's name, and by the dashboard's where that differs. */
    public static List<String> namesOf(BatchStatus status) {
        return status == BatchStatus.STARTED
                ? List.of("started", "running")
                : List.of(status.name().toLowerCase(Locale.ROOT));
    }

    public boolean isEmpty() {
        return words.isEmpty();
    }

    public boolean isIn(Stream<? extends @Nullable String> shown) {
        String text =
                shown.filter(Objects::nonNull).collect(Collectors.joining(" ")).toLowerCase(Locale.ROOT);
        return words.stream().allMatch(text::contains);
    }
}
