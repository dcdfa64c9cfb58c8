package io.clusterboost.writers.internal.effects;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn.Filling;
import io.clusterboost.jdbc.internal.dialect.Constraints;
import io.clusterboost.jdbc.internal.dialect.Sequences;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.mapping.internal.shape.Getters;
import io.clusterboost.writers.internal.values.ColumnConversion;
import io.clusterboost.writers.internal.values.MapValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** What a writer does to one table, as far as that bears on the order of a step's writes. */
public final class Footprint {

    /** The key has the columns by which a row is found, and is empty for a plain insert. */
    public record Effect(
            boolean inserts, List<TableColumn> key, List<TableColumn> written, List<TableColumn> changed) {}

    private static final Function<Object, Iterable<?>> WHOLE_ITEM = List::of;

    private final Sql sql;
    private final Table table;
    private final Effect effect;
    private final @Nullable Class<?> type;
    private final Function<Object, Iterable<?>> rows;
    private final Supplier<List<Constraints.Unique>> uniques;

    /** The type is the rows' class, or null if their values cannot be seen. */
    public Footprint(DataSource dataSource, Table table, Effect effect, @Nullable Class<?> type) {
        this(new Sql(dataSource), table, effect, type, WHOLE_ITEM);
    }

    private Footprint(
            Sql sql, Table table, Effect effect, @Nullable Class<?> type, Function<Object, Iterable<?>> rows) {
        this.sql = sql;
        this.table = table;
        this.effect = effect;
        this.type = type;
        this.rows = rows;
        this.uniques = SingletonSupplier.of(() -> table.dialect().constraints().uniques(sql, table))::obtain;
    }

    /** The same for a writer that gets these parts of each item. */
    public Footprint of(Function<Object, Iterable<?>> parts) {
        return new Footprint(sql, table, effect, type, item -> {
            List<Object> all = new ArrayList<>();
            parts.apply(item).forEach(part -> rows.apply(part).forEach(all::add));
            return all;
        });
    }

    /** The same for a writer inside another, which may hand it anything. */
    public Footprint wrapped() {
        return new Footprint(sql, table, effect, null, rows);
    }

    public DataSource dataSource() {
        return sql.dataSource();
    }

    public Table table() {
        return table;
    }

    public boolean hasColumn(String name) {
        return names(table.columns()).contains(name);
    }

    public boolean inserts() {
        return effect.inserts();
    }

    /** The columns by which a row is found; empty for a plain insert. */
    public List<String> key() {
        return names(effect.key());
    }

    /** The columns that may change in a row that exists. */
    public List<String> changed() {
        return names(effect.changed());
    }

    /** Whether {@link #values} can be used. */
    public boolean showsValues() {
        return type != null;
    }

    /**
     * Why the order matters even if the {@link #contested} keys are distinct.
     *
     * @param rejects whether a row that the table refuses is set aside, and does not fail the step
     */
    public Optional<String> obstacle(boolean rejects) {
        if (inserts() && table.dialect().constraints().refersToItself(sql, table)) {
            return Optional.of(table.name() + " refers to itself");
        }
        if (key().isEmpty() && !rejects) {
            return Optional.empty();
        }
        for (Constraints.Unique unique : others()) {
            String columns = "(" + String.join(", ", unique.columns()) + ")";
            if (touches(unique, effect.changed())) {
                return Optional.of(
                        "one row of " + table.name() + " may take a unique " + columns + " that another gives up");
            }
            boolean isKey = Set.copyOf(unique.columns()).equals(Set.copyOf(key()));
            if ((rejects || isKey) && isWritten(unique) && (!unique.plain() || isComputed(unique))) {
                return Optional.of("only the database can tell which rows of " + table.name() + " clash in " + columns);
            }
        }
        return Optional.empty();
    }

    /** The keys for which it matters which of two rows comes first. Without rejects, a clash fails in any order. */
    public List<List<String>> contested(boolean rejects) {
        Stream<List<String>> clashing =
                rejects ? others().stream().filter(this::isWritten).map(Constraints.Unique::columns) : Stream.empty();
        return Stream.concat(Stream.of(key()), clashing)
                .filter(columns -> !columns.isEmpty())
                .toList();
    }

    /** Rows with distinct keys cannot break a rule that has the whole key in it. */
    private List<Constraints.Unique> others() {
        return uniques.get().stream()
                .filter(unique ->
                        key().isEmpty() || !unique.plain() || !unique.columns().containsAll(key()))
                .toList();
    }

    private boolean isWritten(Constraints.Unique unique) {
        return inserts() && touches(unique, effect.written());
    }

    private boolean touches(Constraints.Unique unique, List<TableColumn> columns) {
        return !columns.isEmpty() && (isComputed(unique) || !Collections.disjoint(unique.columns(), names(columns)));
    }

    private boolean isComputed(Constraints.Unique unique) {
        return unique.columns().isEmpty() || !names(table.writableColumns()).containsAll(unique.columns());
    }

    public List<KeyColumn> columns(List<String> key) {
        return key.stream().map(name -> keyColumn(column(name), key.size())).toList();
    }

    private KeyColumn keyColumn(TableColumn column, int width) {
        ColumnConversion fitting = new ColumnConversion(column, table.dialect());
        return new KeyColumn(
                table.dialect().constraints().equality(sql, table, column),
                value -> {
                    try {
                        return fitting.apply(value);
                    } catch (BadDataException refused) {
                        return null;
                    }
                },
                // Beside other columns, a default may be one value for all rows.
                width == 1 || column.filling() != Filling.DEFAULT);
    }

    /** Whether each item is one row, which spares a step from calling {@link #rowsOf}. */
    public boolean takesWholeItems() {
        return rows.equals(WHOLE_ITEM);
    }

    /** Whether each item is one row and a map, whose values no class of the user's can change. */
    public boolean takesWholeMaps() {
        return takesWholeItems() && Map.class.equals(type);
    }

    /** The rows that an item gives this table. */
    public Iterable<?> rowsOf(Object item) {
        return rows.apply(item);
    }

    /** Takes a column's value from a row, or null if it has none. Not thread-safe. */
    public Function<Object, @Nullable Object> values(String column) {
        if (!names(effect.written()).contains(column) && !key().contains(column)) {
            return row -> null;
        }
        if (Map.class.isAssignableFrom(Objects.requireNonNull(type))) {
            return new MapValue(column)::from;
        }
        List<Getter> getters = Getters.of(type);
        int index =
                ColumnNames.indexOf(column, getters.stream().map(Getter::name).toList());
        return index < 0 ? row -> null : getters.get(index).reader();
    }

    /** Whether the table gives this column of a new row a value above all that it has. Moves its sequence to that end. */
    public boolean numbersUpwards(String name) {
        TableColumn column = column(name);
        Sequences sequences = table.dialect().sequences();
        return column.filling() == Filling.IDENTITY
                && sequences.ascends(sql, table, column)
                && sequences.movePast(sql, table, column).isEmpty();
    }

    /** Moves the sequences past the values that may have been written, and says what it must leave to the user. */
    public static Optional<String> moveSequences(List<Footprint> footprints) {
        String left =
                footprints.stream().flatMap(Footprint::moveSequences).distinct().collect(Collectors.joining("; "));
        return left.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "a sequence may be behind the values that were written, and could not be moved. Have its owner run: "
                                + left);
    }

    private Stream<String> moveSequences() {
        return effect.written().stream()
                .filter(column -> inserts() && column.filling() == Filling.IDENTITY)
                .flatMap(column -> table.dialect().sequences().movePast(sql, table, column).stream());
    }

    private TableColumn column(String name) {
        return table.columns().get(names(table.columns()).indexOf(name));
    }

    private static List<String> names(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::name).toList();
    }
}
