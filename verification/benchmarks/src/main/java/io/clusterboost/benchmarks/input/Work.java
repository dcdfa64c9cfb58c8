package io.clusterboost.benchmarks.input;

import io.clusterboost.harness.Options;
import java.util.Locale;

/**
 * What every contender in a race must do.
 *
 * @param fixedSize the chunk and page size for everyone, or 0 if each chooses
 */
public record Work(From from, To to, int fixedSize) {

    public enum From {
        TABLE,
        CSV,
        JSONL,
        FIXED,
        MEMORY
    }

    public enum To {
        INSERT,
        /** An insert with no processor. */
        COPY,
        /** The target has every other row, with other values. */
        UPSERT,
        /** An upsert into a target that has every row, with other values. */
        OVERWRITE,
        /** An upsert into a target that has every row, of which one in fifty differs. */
        REFRESH,
        /** One row in fifty is changed, new or gone. */
        REPLACE,
        IGNORE,
        /** An insert in the user's own words. */
        SQL,
        /** An insert of which the database refuses one row in a thousand. */
        REJECTS,
        CSV,
        /** A CSV file, with no processor. */
        DUMP,
        /** The rows are only checked. */
        NOWHERE
    }

    public Work(From from, To to) {
        this(from, to, 0);
    }

    public static Work of(Options options) {
        return new Work(
                From.valueOf(options.text("from", "")), To.valueOf(options.text("to", "")), options.number("fixed", 0));
    }

    public String asOptions() {
        return "from=%s to=%s fixed=%d".formatted(from, to, fixedSize);
    }

    public boolean isExport() {
        return to == To.CSV || to == To.DUMP;
    }

    public boolean hasProcessor() {
        return to != To.COPY && to != To.DUMP;
    }

    /** What follows an insert to deal with a key that exists. */
    public String onConflict() {
        return switch (to) {
            case UPSERT, OVERWRITE, REFRESH ->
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
