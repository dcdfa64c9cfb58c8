package io.clusterboost.writers.internal.replace;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.internal.compare.Comparison;
import io.clusterboost.writers.internal.compare.Prospects;
import io.clusterboost.writers.internal.compare.Slice;
import io.clusterboost.writers.internal.route.ArrayRoute;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.route.TableOptions;
import io.clusterboost.writers.internal.route.TargetTable;
import io.clusterboost.writers.internal.table.ChunkRouter;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Writes one run's chunks to its {@link StagingTable}, but for the items that {@link UnchangedRows} keeps. Thread-safe. */
final class Stager {

    private final StagingTable staging;
    private final TargetTable target;
    private final ChunkRouter router;
    private final boolean compares;
    private final Prospects prospects = new Prospects();

    /** @param target the staging table, as the catalog has it */
    Stager(StagingTable staging, TargetTable target, TableOptions options) {
        this.staging = staging;
        this.target = target;
        this.router = new ChunkRouter(target, options.in(TableOptions.Mode.INSERT));
        this.compares = target.copy().isPresent() && staging.keepsUnchanged();
    }

    /** Returns the route, in words for the report. */
    String write(Connection connection, ReplacedTable table, List<?> items) throws SQLException {
        BitSet staged = new BitSet();
        staged.set(0, items.size());
        if (compares) {
            table.forEachRun(items, (fields, rows) -> compare(connection, table, fields, rows, staged));
        }
        int[] places = staged.stream().toArray();
        Object[] chosen = new Object[places.length];
        for (int at = 0; at < places.length; at++) {
            chosen[at] = items.get(places[at]);
        }
        try {
            if (chosen.length > 0) {
                router.write(connection, chosen);
            }
        } catch (BadItemException bad) {
            throw bad.at(places[bad.index()]);
        }
        return chosen.length < items.size() ? "staging only the rows that differ" : "staging all rows";
    }

    private void compare(
            Connection connection, ReplacedTable table, List<BoundColumn> fields, ChunkRows rows, BitSet staged)
            throws SQLException {
        Optional<ArrayRoute> arrays =
                rows.size() < Comparison.FEWEST_ROWS ? Optional.empty() : ArrayRoute.ofValues(target, fields);
        Optional<Comparison> comparison = arrays.isEmpty()
                ? Optional.empty()
                : Comparison.lookUp(connection, table.target, table.key, arrays.get());
        if (comparison.isEmpty()) {
            return;
        }
        UnchangedRows unchanged = new UnchangedRows(table, staging);
        Savepoint before = connection.setSavepoint();
        try {
            for (int from = rows.from(); rows.to() - from >= Comparison.FEWEST_ROWS; ) {
                Slice slice = comparison.get().sliceOf(rows.part(from, rows.to()));
                if (slice.rows().size() >= Comparison.FEWEST_ROWS && prospects.areGood()) {
                    from = note(unchanged.keep(connection, comparison.get(), slice, fields), staged);
                } else {
                    prospects.passedOver(ArrayRoute.MOST_ROWS);
                    from += ArrayRoute.MOST_ROWS;
                }
            }
        } catch (SQLException refusal) {
            if (!SqlErrors.isAboutData(refusal)) {
                throw refusal;
            }
            // The staging table tells which item it was.
            connection.rollback(before);
            staged.set(rows.from(), rows.to());
        }
        connection.releaseSavepoint(before);
    }

    /** Returns the index after the last row that was compared. */
    private int note(Comparison.Result<Integer[]> differing, BitSet staged) {
        ChunkRows rows = differing.rows();
        staged.clear(rows.from(), rows.to());
        for (int place : differing.answer()) {
            staged.set(rows.from() + place - 1);
        }
        prospects.compared(rows.size(), differing.answer().length);
        return rows.to();
    }
}
