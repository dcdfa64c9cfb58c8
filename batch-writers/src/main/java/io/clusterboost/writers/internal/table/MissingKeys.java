package io.clusterboost.writers.internal.table;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.writers.internal.route.TargetTable;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives maps with differing keys the same ones, so that they go in one statement. That is safe only for an insert, and
 * only for a column with no default, where a missing value and a null are the same.
 */
record MissingKeys(TargetTable target) {

    /** Replaces the maps that lack such a key with copies that have a null for it. */
    void fill(ChunkRows rows) {
        Set<String> keys = new HashSet<>();
        for (int index = rows.from(); index < rows.to(); index++) {
            ((Map<?, ?>) rows.item(index)).keySet().forEach(key -> keys.add(String.valueOf(key)));
        }
        Map<Optional<TableColumn>, List<String>> spellings = keys.stream().collect(Collectors.groupingBy(target::find));
        List<String> fillable = spellings.entrySet().stream()
                .filter(each -> each.getValue().size() == 1)
                .filter(each -> each.getKey()
                        .filter(column -> column.nullable() && !column.defaulted())
                        .isPresent())
                .map(each -> each.getValue().get(0))
                .toList();
        for (int index = rows.from(); index < rows.to() && !fillable.isEmpty(); index++) {
            Map<Object, @Nullable Object> filled = new HashMap<>((Map<?, ?>) rows.item(index));
            fillable.forEach(key -> filled.putIfAbsent(key, null));
            rows.replace(index, filled);
        }
    }
}
