package io.clusterboost.writers.internal.table;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn.Filling;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.mapping.internal.shape.Getters;
import io.clusterboost.writers.internal.compare.ChangedRowsRoute;
import io.clusterboost.writers.internal.effects.Destination;
import io.clusterboost.writers.internal.effects.Footprint;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.route.FewRowsRoute;
import io.clusterboost.writers.internal.route.Routes;
import io.clusterboost.writers.internal.route.TableOptions;
import io.clusterboost.writers.internal.route.TableOptions.Mode;
import io.clusterboost.writers.internal.route.TargetTable;
import io.clusterboost.writers.internal.values.BoundGetters;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.util.ConcurrentLruCache;

/**
 * Cuts a chunk into runs of items that give the same columns, and sends each run down its route. Nearly always a
 * chunk is one run: only maps with other keys, and an identity that is sometimes null, begin another.
 */
public final class ChunkRouter {

    private static final int KEPT = 64;

    private final TargetTable target;
    private final TableOptions options;
    private final List<TableColumn> key;
    private final BoundGetters<List<BoundColumn>> bindings;
    private final ConcurrentLruCache<List<BoundColumn>, Routes> routes;

    public ChunkRouter(TargetTable target, TableOptions options) {
        this.target = target;
        this.options = options;
        this.key = options.mode() == Mode.INSERT ? List.of() : target.key(options.key());
        this.bindings = new BoundGetters<>(options.type(), this::bind);
        this.routes = new ConcurrentLruCache<>(
                KEPT,
                fields -> new Routes(
                        target,
                        options.mode(),
                        key,
                        fields,
                        plain -> ChangedRowsRoute.around(plain, target, key, fields)));
    }

    private List<BoundColumn> bind(List<Getter> getters) {
        List<String> names = getters.stream().map(Getter::name).toList();
        for (String omitted : options.omitted()) {
            if (options.type() != Map.class && ColumnNames.indexOf(omitted, names) < 0) {
                throw new BadDataException("There is no " + omitted + " to leave out. The items have " + names + ".");
            }
        }
        List<BoundColumn> fields = BoundColumn.bind(getters, target, options.omitted());
        for (TableColumn column : key) {
            if (!BoundColumn.columnsOf(fields).contains(column)) {
                throw new BadDataException("The items lack " + column.name() + ", a key column of "
                        + target.table().name() + ".");
            }
        }
        return fields;
    }

    /** The columns of a map are known only with the item, so they are among the source's terms. */
    public Destination destination() {
        List<BoundColumn> fields =
                Map.class.isAssignableFrom(options.type()) ? List.of() : bind(Getters.of(options.type()));
        Terms terms = Terms.NONE
                .withFixed(Destination.TABLE, target.table().quotedName())
                .withFixed(Destination.MODE, options.mode())
                .withFixed(Destination.KEY, key.stream().map(TableColumn::name).collect(Collectors.toSet()))
                .withFixed(
                        Destination.COLUMNS,
                        fields.stream().map(BoundColumn::name).collect(Collectors.toSet()))
                .withFixed(Destination.COLUMNS, Destination.namesOf(options.omitted()));
        Destination.Growth growth =
                options.mode() == Mode.INSERT ? Destination.Growth.ONE_EACH : Destination.Growth.AT_LEAST_ONE;
        return new Destination(terms, List.of(new Destination.Filled(target.table(), growth)));
    }

    public List<Column> columns() {
        return target.table().writableColumns().stream()
                .filter(column -> ColumnNames.indexOf(column.name(), options.omitted()) < 0)
                .map(column -> new Column(
                        column.name(),
                        column.javaType(),
                        column.required(),
                        column.defaulted(),
                        target.dialect().types().otherValues(column),
                        column.typeName()))
                .toList();
    }

    /** Maps may give any column. */
    public Footprint footprint(DataSource dataSource) {
        List<TableColumn> written = Map.class.isAssignableFrom(options.type())
                ? target.table().writableColumns().stream()
                        .filter(column -> ColumnNames.indexOf(column.name(), options.omitted()) < 0)
                        .toList()
                : BoundColumn.columnsOf(bind(Getters.of(options.type())));
        List<TableColumn> changed = written.stream()
                .filter(column ->
                        options.mode() == Mode.UPSERT && !key.contains(column) && column.filling() != Filling.IDENTITY)
                .toList();
        return new Footprint(
                dataSource, target.table(), new Footprint.Effect(true, key, written, changed), options.type());
    }

    /** The route of the first items, which nearly always is that of all. */
    public String routeOf(Connection connection, List<?> items) throws SQLException {
        Object[] first = items.subList(0, Math.min(items.size(), FewRowsRoute.MOST_ROWS + 1))
                .toArray();
        ChunkRows rows = new ChunkRows(first, 0, first.length);
        List<String> names = new ArrayList<>();
        bindings.forEachRun(
                rows,
                (fields, run) -> names.add(
                        fields.isEmpty()
                                ? ""
                                : routes.get(fields).on(connection).name(run)));
        return names.get(0);
    }

    public void write(Connection connection, Object[] items) throws SQLException {
        ChunkRows all = new ChunkRows(items, 0, items.length);
        if (options.mode() == Mode.INSERT && target.showsItsDefaults() && !bindings.areAlike(all)) {
            new MissingKeys(target).fill(all);
        }
        bindings.forEachRun(all, (fields, rows) -> write(connection, fields, rows));
    }

    private void write(Connection connection, List<BoundColumn> fields, ChunkRows rows) throws SQLException {
        for (int from = rows.from(), to; from < rows.to(); from = to) {
            to = rows.to();
            List<BoundColumn> given = new ArrayList<>(fields);
            for (BoundColumn field : fields) {
                if (field.column().filling() == Filling.IDENTITY) {
                    Getter getter = field.getter();
                    boolean absent = getter.from(rows.item(from)) == null;
                    to = rows.part(from, to).endOfRun(item -> (getter.from(item) == null) == absent);
                    if (absent) {
                        given.remove(field);
                    }
                }
            }
            routes.get(given).write(connection, rows.part(from, to));
        }
    }
}
