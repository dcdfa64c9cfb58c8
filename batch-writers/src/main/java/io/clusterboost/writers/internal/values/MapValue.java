package io.clusterboost.writers.internal.values;

import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.RowMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a column's value from maps, however they spell its name. Not thread-safe. */
public final class MapValue {

    private final String column;
    private List<String> keys = List.of();
    private @Nullable String key;

    public MapValue(String column) {
        this.column = column;
    }

    public @Nullable Object from(Object row) {
        Map<?, ?> map = (Map<?, ?>) row;
        Object value = key == null ? null : map.get(key);
        if (value != null) {
            return value;
        }
        List<String> now = map instanceof RowMap known
                ? known.names()
                : map.keySet().stream().map(String::valueOf).toList();
        if (!now.equals(keys)) {
            int index = ColumnNames.indexOf(column, now);
            keys = now;
            key = index < 0 ? null : now.get(index);
        }
        return key == null ? null : map.get(key);
    }
}
