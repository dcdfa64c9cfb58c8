package io.clusterboost.benchmarks.throughput;

import io.clusterboost.harness.Options;
import java.util.Locale;

/**
 * What every contender in a race must do.
 *
 * @param fixedSize the chunk and page size for everyone, or 0 if each chooses
 */
record Work(From from, To to, int fixedSize) {

    enum From {
        TABLE,
        CSV,
        JSONL,
        FIXED,
        MEMORY
    }

    enum To {
        INSERT,
        UPSERT,
        /** The target has every row, and one in fifty differs. Whoever has no replace does an upsert. */
        REPLACE,
        IGNORE,
        /** An insert in the user's own words. */
        SQL,
        /** An insert of which the database refuses one row in a thousand. */
        REJECTS,
        CSV,
        /** The rows are only checked. */
        NOWHERE
    }

    Work(From from, To to) {
        this(from, to, 0);
    }

    static Work of(Options options) {
        return new Work(
                From.valueOf(options.text("from", "")), To.valueOf(options.text("to", "")), options.number("fixed", 0));
    }

    String asOptions() {
        return "from=%s to=%s fixed=%d".formatted(from, to, fixedSize);
    }

    /** What follows an insert to deal with a key that exists. */
    String onConflict() {
        return switch (to) {
            case UPSERT, REPLACE ->
                " on conflict (id) do update set name = excluded.name, amount = excluded.amount,"
                        + " status = excluded.status, created_date = excluded.created_date";
            case IGNORE -> " on conflict (id) do nothing";
            default -> "";
        };
    }

    @Override
    public String toString() {
        return (from + " to " + to).toLowerCase(Locale.ROOT) + (fixedSize > 0 ? " by " + fixedSize : "");
    }
}
