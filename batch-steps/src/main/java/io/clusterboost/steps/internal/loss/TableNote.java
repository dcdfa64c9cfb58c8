package io.clusterboost.steps.internal.loss;

import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.writers.internal.effects.Destination.Growth;
import java.util.Map;
import java.util.Optional;

/**
 * What a target table was like at one moment of a run, and what follows from that for its rows later.
 *
 * @param storage by partition, a text that a truncate changes; empty if the database shows none
 * @param rows how many it held, or {@link #UNCOUNTED}
 * @param written how many items the run had written by then
 */
record TableNote(Map<String, String> storage, long rows, long written) {

    static final long UNCOUNTED = -1;

    static final TableNote NONE = new TableNote(Map.of(), UNCOUNTED, 0);

    static TableNote decode(String text) {
        String[] parts = text.split(" ", 3);
        return new TableNote(StoredText.decode(parts[2], id -> id), Long.parseLong(parts[0]), Long.parseLong(parts[1]));
    }

    String encode() {
        return rows + " " + written + " " + StoredText.encode(storage);
    }

    /** Partitions may come and go, as they do where a table has one for each day. */
    boolean isRewritten(Map<String, String> now) {
        return storage.entrySet().stream()
                .anyMatch(part ->
                        !now.getOrDefault(part.getKey(), part.getValue()).equals(part.getValue()));
    }

    /** How many rows there are if each item since has added one, and nobody else has added or deleted any. */
    Optional<Long> rowsIfAllNew(long writtenNow) {
        return rows == UNCOUNTED ? Optional.empty() : Optional.of(rows + writtenNow - written);
    }

    /** With fewer rows than these, some that the run wrote are gone. What had gone before this note is not counted. */
    long ownRows(Growth growth, long writtenNow) {
        long own = switch (growth) {
            case ONE_EACH, OWN_OR_FOUND -> writtenNow;
            // Rows that were there cannot have merged.
            case AT_LEAST_ONE -> Math.max(1, Math.min(rows, writtenNow));
            case NONE -> 1;
            case UNKNOWN -> 0;
        };
        return Math.min(own, rowsIfAllNew(writtenNow).orElse(own));
    }

    /**
     * The same where older rows may hide the loss. An operator may delete a few of those, such as one whose key was in
     * the way, so the table has to be short by half of what the run wrote.
     */
    long ownAndOlderRows(Growth growth, long writtenNow) {
        long own = ownRows(growth, writtenNow);
        return growth == Growth.NONE ? own : Math.max(own, expectedRows(growth, writtenNow) - writtenNow / 2);
    }

    /** The fewest rows that there are if nobody has deleted any. */
    long expectedRows(Growth growth, long writtenNow) {
        return growth == Growth.ONE_EACH ? rowsIfAllNew(writtenNow).orElse(rows) : rows;
    }
}
