package io.clusterboost.admin.internal.api;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One word of a search, in lower case. */
record SearchWord(String text) {

    /** The longest first, as it is likely to rule out the most. */
    static List<SearchWord> of(String search) {
        return Stream.of(search.toLowerCase(Locale.ROOT).split("\\s+"))
                .filter(word -> !word.isEmpty())
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(SearchWord::new)
                .toList();
    }

    boolean isIn(DetailViews.Summary execution) {
        return text.equals("#" + execution.executionId())
                || text.equals(String.valueOf(execution.executionId()))
                || text.equalsIgnoreCase(execution.batchStatus().name())
                || isIn(execution.jobName())
                || isIn(execution.reason())
                || execution.jobParameters().entrySet().stream()
                        .anyMatch(parameter -> isIn(parameter.getKey() + "=" + parameter.getValue()));
    }

    boolean isIn(@Nullable String shown) {
        return shown != null && shown.toLowerCase(Locale.ROOT).contains(text);
    }

    /**
     * For {@code like}, on a name, a value or a message. It matches too much where databases differ: in what they take
     * for a wildcard, and in which letters they can put in lower case.
     */
    String pattern() {
        String piece = Stream.of(text.split("[=;]", -1))
                .max(Comparator.comparingInt(String::length))
                .orElse("");
        return "%" + piece.replaceAll("[^!-~]+|[\\[\\\\]", "%") + "%";
    }
}
