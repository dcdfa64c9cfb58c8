package io.clusterboost.steps.internal.loss;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.mapping.internal.text.StoredText;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps each partition's {@link Witnesses} beside its checkpoint, by the name of their table. */
record WitnessStore(Sql sql, String runId) {

    private static final int SOME_PARTITIONS = 32;

    /** By the number of the partition. */
    Map<Integer, Map<String, Witnesses>> all() {
        return list("");
    }

    Map<String, Witnesses> of(int partition) {
        return list(" and partition_no = " + partition).getOrDefault(partition, Map.of());
    }

    /** Those of the first partitions that have any. Reading all of them for each partition would take quadratic time. */
    Collection<Map<String, Witnesses>> some() {
        return list(" order by partition_no" + sql.dialect().slice(0, SOME_PARTITIONS))
                .values();
    }

    private Map<Integer, Map<String, Witnesses>> list(String restriction) {
        return sql
                .list(
                        "select partition_no, witnesses from cb_partition where run_id = ? and witnesses is not null"
                                + restriction,
                        row -> Map.entry(row.getInt(1), StoredText.decode(row.getString(2), Witnesses::decode)),
                        runId)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** It waits only briefly for a worker that has taken the partition over. */
    void put(int partition, Map<String, Witnesses> byTable) {
        Map<String, String> encoded = new HashMap<>();
        byTable.forEach((table, witnesses) -> encoded.put(table, witnesses.encode()));
        sql.withTimeout(Duration.ofSeconds(1))
                .update(
                        "update cb_partition set witnesses = ? where run_id = ? and partition_no = ?",
                        encoded.isEmpty() ? null : StoredText.encode(encoded),
                        runId,
                        partition);
    }

    /** One partition's are enough, since another's may be from after the loss. */
    boolean showLossIn(Table table) {
        return all().values().stream().anyMatch(byTable -> areGone(byTable, table));
    }

    /** False if the table has no witnesses. */
    boolean areAllIn(Table table) {
        List<Witnesses> taken = all().values().stream()
                .flatMap(byTable -> Stream.ofNullable(byTable.get(table.quotedName())))
                .toList();
        return !taken.isEmpty() && taken.stream().allMatch(witnesses -> witnesses.areAllIn(sql, table));
    }

    void forgetGone(Table table) {
        all().forEach((partition, byTable) -> {
            if (areGone(byTable, table)) {
                Map<String, Witnesses> rest = new HashMap<>(byTable);
                rest.remove(table.quotedName());
                put(partition, rest);
            }
        });
    }

    private boolean areGone(Map<String, Witnesses> byTable, Table table) {
        Witnesses witnesses = byTable.get(table.quotedName());
        return witnesses != null && witnesses.areGone(sql, table);
    }
}
