package io.clusterboost.steps.internal.order;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks row by row that the keys are what the plan counted on, for one hold on one partition.
 *
 * @param ahead null while partitions are written in any order
 * @param discreet whether a row's place, which may quote its key, must not be shown
 */
public record KeyWatch(List<KeyComparison> keys, @Nullable WrittenAhead ahead, boolean discreet) {

    public <I> Cursor<I> watching(Cursor<I> cursor) {
        cursor.keepValuesOf(
                keys.stream().flatMap(key -> key.sources().stream()).distinct().toList());
        return cursor;
    }

    /** Throws before the output is written, if writing it now could give another result than one thread would. */
    public void check(Page<?> batch, int index, Object output) {
        for (int at = 0; at < keys.size(); at++) {
            KeyComparison key = keys.get(at);
            List<Object> strays = strays(key, batch, index, output);
            if (!strays.isEmpty()) {
                strays.forEach(row -> stray(key, row, discreet ? "a row" : batch.placeOf(index)));
            }
        }
    }

    private static List<Object> strays(KeyComparison key, Page<?> batch, int index, Object output) {
        List<Object> strays = List.of();
        try {
            if (key.footprint().takesWholeItems()) {
                return key.holds(output, batch, index) ? strays : List.of(output);
            }
            for (Object row : key.footprint().rowsOf(output)) {
                if (!key.holds(row, batch, index)) {
                    strays = strays.isEmpty() ? new ArrayList<>() : strays;
                    strays.add(row);
                }
            }
        } catch (RuntimeException inUsersCode) {
            // The writer calls the same code, and its failure is handled as any of the writer's.
            return strays;
        }
        return strays;
    }

    private void stray(KeyComparison key, Object row, String place) {
        String table = key.footprint().table().name();
        if (key.guardsOwnSource()) {
            throw new OrderMatters(
                    place + " gives a row of " + table + " a " + key.names() + " of its own", table, true);
        }
        if (ahead == null) {
            throw new OrderMatters(
                    "the " + key.names() + " of " + table + " is not always the source's key", table, false);
        }
        if (ahead.mayHave(key, row)) {
            throw new IllegalStateException(
                    ("The %s that %s gives %s is not its own, and a later row may have been written"
                                    + " under it already. Undo this run's writes, make the step sequential(), and start a new"
                                    + " job instance. Or, if the order does not matter, set anyOrder and restart.")
                            .formatted(key.names(), place, table));
        }
    }
}
