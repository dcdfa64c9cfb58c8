package io.clusterboost.writers.internal.values;

import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.mapping.internal.shape.Getters;
import io.clusterboost.mapping.internal.shape.RowMap;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.util.ConcurrentLruCache;

/**
 * Binds each shape of item once: a class, or a map's set of keys.
 *
 * @param <B> what the getters of one shape are bound into
 */
public final class BoundGetters<B> {

    private static final int KEPT = 64;

    @FunctionalInterface
    public interface Run<B> {
        void write(B bound, ChunkRows rows) throws SQLException;
    }

    private final boolean maps;
    private final ConcurrentLruCache<List<String>, B> bound;

    public BoundGetters(Class<?> type, Function<List<Getter>, B> bind) {
        maps = Map.class.isAssignableFrom(type);
        bound = new ConcurrentLruCache<>(KEPT, keys -> bind.apply(maps ? Getters.ofKeys(keys) : Getters.of(type)));
        if (!maps) {
            // So that a mistake in the names shows before any item is read.
            bound.get(List.of());
        }
    }

    /** Whether the rows are one run. */
    public boolean areAlike(ChunkRows rows) {
        return !maps || endOfRun(rows) == rows.to();
    }

    public void forEachRun(ChunkRows rows, Run<B> run) throws SQLException {
        if (!maps) {
            run.write(bound.get(List.of()), rows);
            return;
        }
        for (int from = rows.from(), to; from < rows.to(); from = to) {
            Map<?, ?> first = (Map<?, ?>) rows.item(from);
            to = endOfRun(rows.part(from, rows.to()));
            List<String> keys = first instanceof RowMap row
                    ? row.names()
                    : first.keySet().stream().map(String::valueOf).toList();
            run.write(bound.get(keys), rows.part(from, to));
        }
    }

    private static int endOfRun(ChunkRows maps) {
        Map<?, ?> first = (Map<?, ?>) maps.item(maps.from());
        return maps.endOfRun(item -> haveSameKeys(first, (Map<?, ?>) item));
    }

    private static boolean haveSameKeys(Map<?, ?> one, Map<?, ?> other) {
        return (one instanceof RowMap row
                        && other instanceof RowMap next
                        && row.names().equals(next.names()))
                || one.keySet().equals(other.keySet());
    }
}
