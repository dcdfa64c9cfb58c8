package io.clusterboost.writers.internal.compare;

import static java.util.stream.Collectors.joining;

import io.clusterboost.jdbc.internal.columns.Equality;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.writers.internal.route.ArrayRoute;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.route.TargetTable;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.postgresql.PGStatement;

/**
 * Spells and runs statements that join some items, as {@code v}, to the rows of a table, as {@code t}. The items go as one
 * array for each column. It lives for one chunk.
 */
public final class Comparison {

    /** Planning a join takes longer than writing fewer rows. */
    public static final int FEWEST_ROWS = 256;

    /** The longest {@code char(n)}. One with no length keeps the blanks at its end. */
    private static final int LONGEST_PADDING = 10_485_760;

    private static final Set<Class<?>> WITH_ONE_FORM = Set.of(
            Boolean.class,
            Integer.class,
            Long.class,
            UUID.class,
            byte[].class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetDateTime.class);

    final TableTraits traits;
    private final TargetTable target;
    private final List<BoundColumn> key;
    private final ArrayRoute arrays;
    private final List<BoundColumn> fields;

    /** Takes the answer of a statement that has run. */
    @FunctionalInterface
    public interface Answer<R> {
        R from(PreparedStatement statement) throws SQLException;
    }

    /** The rows that a statement had room for, from the first on, and what it said. */
    public record Result<R>(ChunkRows rows, R answer) {}

    private Comparison(TargetTable target, TableTraits traits, List<BoundColumn> key, ArrayRoute arrays) {
        this.target = target;
        this.traits = traits;
        this.key = key;
        this.arrays = arrays;
        this.fields = arrays.template().parameters();
    }

    /** Empty where the key has a type or a collation under which different values may be equal. */
    public static Optional<Comparison> lookUp(
            Connection connection, TargetTable target, List<TableColumn> keyColumns, ArrayRoute arrays)
            throws SQLException {
        List<BoundColumn> fields = arrays.template().parameters();
        List<BoundColumn> key = fields.stream()
                .filter(field -> keyColumns.contains(field.column()))
                .toList();
        boolean unpadded = BoundColumn.columnsOf(fields).stream()
                .anyMatch(column -> isPadded(column) && (column.size() <= 0 || column.size() > LONGEST_PADDING));
        if (unpadded || !arrays.serves(connection)) {
            return Optional.empty();
        }
        return TableTraits.lookUp(connection, target.sqlName())
                .filter(traits ->
                        fields.stream().allMatch(field -> traits.types().containsKey(field.name())))
                .filter(traits -> keyColumns.stream()
                        .allMatch(column -> traits.equalityOf(column).kind() == Equality.Kind.EXACT))
                .map(traits -> new Comparison(target, traits, key, arrays));
    }

    /** The first of these rows, as many as one statement takes. */
    public Slice sliceOf(ChunkRows rows) {
        return Slice.of(rows, key, traits);
    }

    /**
     * What a statement begins with. It names the row of arrays {@code cb_arrays}, and the items, numbered from 1 in
     * {@code cb_item}, {@code cb_items}.
     */
    public String with() {
        return "with cb_arrays as not materialized (select %s), cb_items as not materialized (select %s,"
                        .formatted(
                                list(fields, field -> "? " + name(field)),
                                list(fields, field -> "unnest(%1$s) %1$s".formatted(name(field))))
                + " generate_subscripts(%s, 1) cb_item from cb_arrays) ".formatted(name(key.get(0)));
    }

    public String sameKey(Slice slice) {
        String equal = key.stream()
                .map(field -> "t.%1$s = v.%1$s".formatted(name(field)))
                .collect(joining(" and "));
        return slice.span().isEmpty() ? equal : equal + " and t." + name(key.get(0)) + " between ? and ?";
    }

    /** Holds only if these columns would be stored as they are. */
    public String sameValues(List<BoundColumn> some) {
        return some.isEmpty() ? "true" : some.stream().map(this::sameValue).collect(joining(" and "));
    }

    /** Where equal values may be stored differently, as 1.0 and 1.00, it compares their bytes, which is slower. */
    private String sameValue(BoundColumn field) {
        TableColumn column = field.column();
        boolean oneForm = isText(column)
                || WITH_ONE_FORM.contains(column.javaType())
                || traits.typeOf(column).sql().startsWith("numeric(");
        return (oneForm ? "%s is not distinct from %s" : "record_image_eq(row(%s), row(%s))")
                .formatted(stored(field), offered(field));
    }

    private String stored(BoundColumn field) {
        return "t." + name(field) + (isText(field.column()) ? "::text collate \"C\"" : "");
    }

    /** A cast would cut a text that is too long, which might then pass for the stored one. */
    private String offered(BoundColumn field) {
        String value = "v." + name(field);
        if (isText(field.column())) {
            return isPadded(field.column()) ? "rtrim(" + value + ", ' ')" : value;
        }
        return "cast(%s as %s)".formatted(value, traits.typeOf(field.column()).sql());
    }

    /** An item's value for an assignment, which converts all but a label by itself. */
    String assigned(BoundColumn field) {
        return isText(field.column()) ? "v." + name(field) : offered(field);
    }

    public static boolean isText(TableColumn column) {
        return List.of("text", "varchar", "bpchar", "citext").contains(column.typeName());
    }

    private static boolean isPadded(TableColumn column) {
        return column.typeName().equals("bpchar");
    }

    public String name(BoundColumn field) {
        return target.dialect().quote(field.name());
    }

    public static String list(List<BoundColumn> some, Function<BoundColumn, String> spelling) {
        return some.stream().map(spelling).collect(joining(", "));
    }

    /** Runs a statement that has {@link #with} and {@link #sameKey} once each, and no other parameter. */
    public <R> Result<R> run(Connection connection, String sql, Slice slice, Answer<R> answer) throws SQLException {
        // Stale statistics can make the server take the span for one row, and then loop over it for each item.
        String planned = slice.span().isEmpty()
                ? sql
                : "set local enable_nestloop = off; " + sql + "; set local enable_nestloop to default";
        try (PreparedStatement statement = connection.prepareStatement(planned)) {
            // A plan that was kept from when the table was small would scan all of it for ever.
            statement.unwrap(PGStatement.class).setPrepareThreshold(0);
            ChunkRows sent = arrays.bind(statement, slice.rows());
            if (slice.span().isPresent()) {
                statement.setLong(fields.size() + 1, slice.span().get().least());
                statement.setLong(fields.size() + 2, slice.span().get().greatest());
            }
            statement.execute();
            if (slice.span().isPresent()) {
                statement.getMoreResults();
            }
            return new Result<>(sent, answer.from(statement));
        }
    }
}
