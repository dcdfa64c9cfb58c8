package io.clusterboost.steps.internal.stage;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.internal.keys.Lookup;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins the items of a chunk to the rows that their keys find, for one execution on one node. Thread-safe. */
public final class LookUpWork<T, L> implements Stage.Work {

    private final Function<? super T, ? extends @Nullable Object> key;
    private final Lookup<L> lookup;
    private final BiFunction<? super T, List<L>, ? extends @Nullable Object> join;
    private volatile String settings = "";

    private LookUpWork(
            Function<? super T, ? extends @Nullable Object> key,
            Lookup<L> lookup,
            BiFunction<? super T, List<L>, ? extends @Nullable Object> join) {
        this.key = key;
        this.lookup = lookup;
        this.join = join;
    }

    public static <T, L> Stage ofAll(
            Function<? super T, ? extends @Nullable Object> key,
            JdbcSource<L> rows,
            BiFunction<? super T, List<L>, ? extends @Nullable Object> join) {
        return new Stage.Bulk("lookUp", new LookUpWork<T, L>(key, rows.traits().lookup(), join));
    }

    public static <T, L> Stage ofOptional(
            Function<? super T, ? extends @Nullable Object> key,
            JdbcSource<L> rows,
            BiFunction<? super T, Optional<L>, ? extends @Nullable Object> join) {
        return LookUpWork.<T, L>ofAll(key, rows, (item, found) -> {
            if (found.size() > 1) {
                throw new BadDataException(
                        "%s has %d rows for its key, where one is expected. To take all, use lookUpAll."
                                .formatted(rows.describe(), found.size()));
            }
            return join.apply(item, found.isEmpty() ? Optional.empty() : Optional.of(found.get(0)));
        });
    }

    public static <T, L> Stage ofOne(
            Function<? super T, ? extends @Nullable Object> key,
            JdbcSource<L> rows,
            BiFunction<? super T, ? super L, ? extends @Nullable Object> join) {
        return LookUpWork.<T, L>ofOptional(
                key,
                rows,
                (item, found) -> join.apply(
                        item,
                        found.orElseThrow(() -> new BadDataException(
                                rows.describe() + " has no row for its key. To allow that, use lookUpOptional."))));
    }

    Lookup<L> lookup() {
        return lookup;
    }

    void follow(String planned) {
        settings = planned;
    }

    /** What the user's functions throw stays with its row, where the step's reject policy judges it. */
    @Override
    @SuppressWarnings("unchecked") // The builder has matched the stages' types.
    public void on(List<Item> items) {
        List<@Nullable Object> keys = new ArrayList<>(items.size());
        for (Item item : items) {
            try {
                keys.add(key.apply((T) item.value()));
            } catch (RuntimeException failure) {
                keys.add(null);
                item.reject(failure);
            }
        }
        Iterator<Lookup.Found<L>> results = lookup.find(settings, keys).iterator();
        for (Item item : items) {
            Lookup.Found<L> found = results.next();
            try {
                if (found.fault() != null) {
                    item.reject(found.fault());
                } else if (item.rejection() == null) {
                    item.answer(join.apply((T) item.value(), found.rows()));
                }
            } catch (RuntimeException failure) {
                if (SqlErrors.isTransient(failure)) {
                    throw failure;
                }
                item.reject(failure);
            }
        }
    }
}
