package io.clusterboost.steps.internal.loss;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.writers.internal.effects.Destination.Filled;
import io.clusterboost.writers.internal.effects.Footprint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Takes {@link Witnesses} from the first commit to each table, for one hold on one partition. Not thread-safe. */
public final class LossWatch {

    private static final Log log = LogFactory.getLog(LossWatch.class);

    private final BoundStep<?, ?> step;
    private final Sql sql;
    private final WitnessStore store;
    private final int partition;
    private final List<Table> tables;
    private final List<Table> refilled;
    private final Map<String, Witnesses> own = new HashMap<>();

    /** The partition's own, or else another's. */
    private final Map<String, Witnesses> known = new HashMap<>();

    private List<?> sample = List.of();
    private long commits;

    public LossWatch(BoundStep<?, ?> step, String runId, PlanFacts facts, Partition held) {
        CommittedRows rows = new CommittedRows(step);
        this.step = step;
        this.sql = step.target().sql();
        this.store = new WitnessStore(sql, runId);
        this.partition = held.number();
        this.tables = rows.witnessed().stream().map(Filled::table).toList();
        this.refilled = rows.refilledUnseen(facts);
        if (!tables.isEmpty() && held.checkpoint().tally().read() > 0) {
            own.putAll(store.of(partition));
        }
        if (!refilled.isEmpty()) {
            store.some().forEach(known::putAll);
        }
        known.putAll(own);
    }

    /** Call in the chunk's transaction. These outputs could bring back the witnesses of a loss, and so hide it. */
    public void beforeWriting(List<?> outputs) {
        for (Table table : refilled) {
            Witnesses witnesses = known.get(table.quotedName());
            if (witnesses != null && witnesses.areGone(sql, table)) {
                throw new IllegalStateException(
                        ("Rows that step '%s' has committed are no longer in the table %s. It may have been truncated."
                                        + " If its rows are taken out on purpose, declare that with drainedTarget().")
                                .formatted(step.definition().name(), table.name()));
            }
        }
        if (own.size() < tables.size()) {
            int count = Math.min(Witnesses.MOST, outputs.size());
            sample = IntStream.range(0, count)
                    .mapToObj(at -> outputs.get((int) ((long) at * outputs.size() / count)))
                    .toList();
        }
    }

    /** Where it finds no witnesses, it looks again ever more rarely. */
    public void committed() {
        if (!sample.isEmpty() && Long.bitCount(++commits) == 1) {
            tables.stream()
                    .filter(table -> !own.containsKey(table.quotedName()))
                    .forEach(this::take);
        }
        sample = List.of();
    }

    private void take(Table table) {
        try {
            choose(table).filter(chosen -> !chosen.areGone(sql, table)).ifPresent(chosen -> {
                Map<String, Witnesses> more = new HashMap<>(own);
                more.put(table.quotedName(), chosen);
                store.put(partition, more);
                own.putAll(more);
                known.putAll(more);
            });
        } catch (RuntimeException failure) {
            // The chunk has committed, and a user may have the right to insert and none to look. The count remains.
            log.debug("Found no witnesses in " + table.name() + ": "
                    + failure.getClass().getName());
        }
    }

    private Optional<Witnesses> choose(Table table) {
        List<TableColumn> key = table.key();
        if (step.rejects().sensitive().isEmpty()) {
            Optional<Witnesses> written = step.orderNeeds().footprints().stream()
                    .filter(footprint -> footprint.showsValues()
                            && footprint.table().quotedName().equals(table.quotedName()))
                    .flatMap(footprint -> table.uniqueKeys().stream().map(unique -> written(footprint, unique)))
                    .filter(found -> !found.rows().isEmpty())
                    .findFirst();
            if (written.isPresent()) {
                return written;
            }
            if (!key.isEmpty() && key.stream().allMatch(Witnesses::isPlain)) {
                return Optional.of(Witnesses.lastIn(sql, table, key));
            }
        }
        List<TableColumn> plainKey = key.stream().filter(Witnesses::isPlain).toList();
        return Witnesses.firstIn(
                sql,
                table,
                plainKey.isEmpty()
                        ? table.columns().stream().filter(Witnesses::isPlain).toList()
                        : plainKey);
    }

    private Witnesses written(Footprint footprint, List<TableColumn> key) {
        List<List<Object>> keys = sample.stream()
                .flatMap(output -> StreamSupport.stream(footprint.rowsOf(output).spliterator(), false)
                        .limit(1))
                .map(row -> key.stream()
                        .filter(Witnesses::isPlain)
                        .flatMap(column -> Stream.ofNullable(
                                footprint.values(column.name()).apply(row)))
                        .toList())
                .filter(values -> values.size() == key.size())
                .toList();
        return Witnesses.withKeys(key, keys);
    }
}
