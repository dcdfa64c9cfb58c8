package io.clusterboost.benchmarks.input;

import java.util.List;
import java.util.SplittableRandom;

/** Two sets of made-up values. Profile and tune on the first only, so that the second can show what carries over. */
public enum InputSet {
    TUNING(1, 1, "NEW", "PAID", "SHIPPED", "CANCELLED"),
    REPORT(70_000_001, 3, "open", "in review", "settled", "disputed", "written off", "due", "refunded");

    private final long firstId;
    private final long step;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> words;

    InputSet(long firstId, long step, String... words) {
        this.firstId = firstId;
        this.step = step;
        this.words = List.of(words);
    }

    /** Rows are numbered from 0. */
    public long id(long row) {
        return firstId + step * row;
    }

    String word(SplittableRandom random) {
        return words.get(random.nextInt(words.size()));
    }

    /** A row's values depend on nothing but its number. */
    SplittableRandom randomFor(long row) {
        return new SplittableRandom(id(row));
    }
}
