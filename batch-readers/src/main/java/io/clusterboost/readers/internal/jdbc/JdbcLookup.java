package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.jdbc.internal.dialect.KeyJoins;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Column;
import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.internal.keys.Lookup;
import io.clusterboost.readers.internal.query.Clause;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.Key;
import io.clusterboost.readers.internal.query.OpenQuery;
import io.clusterboost.readers.internal.query.PlanningSession;
import io.clusterboost.readers.internal.query.Selection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/**
 * Has the database join a list of keys to a table or query, within the thread's transaction if that is on the same
 * database. Java compares keys only to send equal ones once.
 */
public final class JdbcLookup<T> implements Lookup<T> {

    private static final int FETCHED_AT_ONCE = 10_000;

    /** @param order empty where a key has at most one row, or its rows have no key of their own */
    private record Prepared(
            Selection selection, List<KeyJoins.Match> columns, LookupKeys keys, String condition, String order) {}

    private final JdbcOptions options;
    private final ItemType<T> itemType;
    private volatile @Nullable Prepared prepared;

    public JdbcLookup(JdbcOptions options, ItemType<T> itemType) {
        Assert.isTrue(
                options.maxRows == JdbcOptions.ALL_ROWS,
                () -> "lookUp cannot keep to the maxRows of " + options.describe() + ". Limit its rows in SQL.");
        this.options = options;
        this.itemType = itemType;
    }

    @Override
    public String plan() {
        ThreadRouting.refuse(
                options.dataSource,
                "The lookUp in " + options.describe(),
                "read.using(dataSource)",
                options.usersSql());
        PlanningSession session = PlanningSession.now(options, options.usersSql());
        new Selections(options, itemType).requireFit(prepare(session).selection());
        return session.after("");
    }

    @Override
    public Object definition() {
        return Arrays.asList(
                ThreadRouting.place(options.dataSource),
                ThreadRouting.variables(options.dataSource, options.usersSql()),
                options.from.strip(),
                options.conditions,
                options.parameters,
                options.key,
                options.zone,
                Set.copyOf(options.ignored),
                itemType.shape().get().wanted().stream().map(Column::name).collect(Collectors.toSet()));
    }

    @Override
    public String describe() {
        return options.describe() + (options.key.isEmpty() ? "" : " (" + String.join(", ", options.key) + ")");
    }

    @Override
    public List<Found<T>> find(String settings, List<@Nullable Object> keys) {
        Prepared query = preparedFor(settings);
        List<Found<T>> results = new ArrayList<>(keys.size());
        Map<List<Object>, List<Integer>> askers = new LinkedHashMap<>();
        for (Object key : keys) {
            BadDataException fault = null;
            try {
                List<Object> values = query.keys().valuesOf(key);
                if (values != null) {
                    askers.computeIfAbsent(values, first -> new ArrayList<>(1)).add(results.size());
                }
            } catch (BadValueException unfit) {
                fault = new BadDataException("its key for " + describe() + " " + unfit.problem());
            }
            results.add(new Found<>(new ArrayList<>(1), fault));
        }
        List<List<Object>> distinct = List.copyOf(askers.keySet());
        List<List<Integer>> places = List.copyOf(askers.values());
        RowReader reader = itemType.rowReader(query.selection(), options);
        int most = query.selection()
                .dialect()
                .reads()
                .keyJoins()
                .mostKeys(query.columns().size());
        for (int from = 0, to; from < distinct.size(); from = to) {
            to = from + Math.min(most, distinct.size() - from);
            fetch(query, reader, distinct.subList(from, to), places.subList(from, to), results);
        }
        return results;
    }

    private void fetch(
            Prepared query,
            RowReader reader,
            List<List<Object>> keys,
            List<List<Integer>> places,
            List<Found<T>> results) {
        Selection selection = query.selection();
        KeyJoins.Keys table = selection.dialect().reads().keyJoins().table(query.columns(), keys);
        Clause statement =
                selection.joined(reader.selectList(), table, query.condition()).then(query.order());
        try (OpenQuery open = new OpenQuery(
                selection, statement, OpenQuery.Flow.PIECES, FETCHED_AT_ONCE, Long.MAX_VALUE, reader.exactInBinary())) {
            try {
                ResultSet rows = open.rows();
                int numberAt = rows.findColumn(KeyJoins.NUMBER);
                for (long count = 0; rows.next(); count++) {
                    Object row = null;
                    for (int place : places.get(rows.getInt(numberAt) - 1)) {
                        // Items do not share a row that one of them could change.
                        row = row instanceof Record ? row : reader.read(rows, null, count);
                        add(row, results, place);
                    }
                    requireRoom(reader);
                }
            } catch (SQLException failure) {
                throw open.translate(failure);
            }
        }
    }

    @SuppressWarnings("unchecked") // The reader was made for this item type.
    private void add(Object row, List<Found<T>> results, int place) {
        if (row instanceof BadRow bad) {
            String where = describe() + (bad.column() == null ? "" : ", column " + bad.column());
            results.set(
                    place,
                    new Found<>(new ArrayList<>(), new BadDataException("its row in " + where + ": " + bad.problem())));
        } else {
            results.get(place).rows().add((T) row);
        }
    }

    private void requireRoom(RowReader reader) {
        if (reader.bytes > Runtime.getRuntime().maxMemory() / 8) {
            throw new IllegalStateException("The rows that one chunk looks up in " + describe()
                    + " take more than an eighth of the heap. Set a smaller chunkSize, or read fewer columns.");
        }
    }

    private Prepared preparedFor(String settings) {
        Prepared known = prepared;
        if (known == null) {
            PlanningSession session = PlanningSession.in(settings);
            // A chunk's transaction is in the run's zone already.
            known = prepare(
                    TransactionSynchronizationManager.hasResource(options.dataSource)
                            ? new PlanningSession(session.place(), "", session.clock(), session.workTable())
                            : session);
            prepared = known;
        }
        return known;
    }

    private Prepared prepare(PlanningSession session) {
        Selection selection = Selection.of(session.applyTo(options));
        Key whole = selection.key();
        if (!whole.exists()) {
            throw new BadDataException(
                    options.describe() + " has no key to look rows up by. Name its columns with key(...).");
        }
        Key matched = options.key.isEmpty() ? whole : whole.first(options.key.size());
        Selection unordered = selection.keyedBy(whole.first(0));
        List<KeyJoins.Match> columns = matched.parts().stream()
                .map(part -> unordered.match(part.column()))
                .toList();
        KeyJoins joins = selection.dialect().reads().keyJoins();
        return new Prepared(
                unordered,
                columns,
                new LookupKeys(columns, joins, options.zone),
                IntStream.range(0, columns.size())
                        .mapToObj(index -> joins.condition(columns.get(index), index))
                        .collect(Collectors.joining(" and ")),
                whole.parts().size() > columns.size() ? whole.orderBy() : "");
    }
}
