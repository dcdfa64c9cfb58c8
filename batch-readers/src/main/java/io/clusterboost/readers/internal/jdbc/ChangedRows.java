package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.columns.OtherValues;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.jdbc.internal.dialect.Activity;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.keys.ChangeTraits;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.Stamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table whose rows are stamped as they change.
 *
 * @param narrowed gives the plain source with a further condition, or with an empty one all its rows
 */
public record ChangedRows<T>(JdbcOptions options, Stamp stamp, Function<String, Source<T>> narrowed)
        implements ChangeTraits<T> {

    @Override
    public String identity() {
        Map<String, String> values = new TreeMap<>();
        options.parameters.forEach(
                (name, value) -> values.put(name, Arrays.deepToString(new @Nullable Object[] {value})));
        Table table = table();
        return StoredText.join(List.of(
                ThreadRouting.address(options.dataSource),
                new TreeMap<>(ThreadRouting.variables(options.dataSource, options.usersSql())).toString(),
                table.quotedName(),
                column(table).name(),
                options.usersSql(),
                values.toString()));
    }

    @Override
    public Activity.Look look() {
        Table table = table();
        Sql sql = new Sql(options.dataSource);
        Activity activity = table.dialect().activity();
        activity.blindSpot(sql, table).ifPresent(reason -> {
            throw refusal(reason);
        });
        return activity.look(sql);
    }

    @Override
    public Source<T> since(@Nullable Instant mark) {
        if (mark == null) {
            return narrowed.apply("");
        }
        Table table = table();
        TableColumn column = column(table);
        Instant from = mark.minus(stamp.overlap());
        String earliest = holdsInstants(table, column)
                ? table.dialect().activity().earliestStamp(from)
                : "timestamp '" + Activity.spelled(earliestLocal(from, Objects.requireNonNull(options.zone))) + "'";
        return narrowed.apply(table.dialect().quote(column.name()) + " >= " + earliest);
    }

    /** When the clocks go back, a later row has an earlier local time. */
    static LocalDateTime earliestLocal(Instant from, ZoneId zone) {
        LocalDateTime local = LocalDateTime.ofInstant(from, zone);
        ZoneOffsetTransition next = zone.getRules().nextTransition(from);
        return next != null && next.getDateTimeAfter().isBefore(local) ? next.getDateTimeAfter() : local;
    }

    private Table table() {
        if (options.query) {
            throw refusal(
                    "a query does not show where its stamps come from. Read a table, and filter it with where(...).");
        }
        if (options.maxRows != JdbcOptions.ALL_ROWS) {
            throw refusal("the changes beyond its row limit would never be read. Remove maxRows(...).");
        }
        return Table.named(options.dataSource, options.from, BadDataException::new);
    }

    private TableColumn column(Table table) {
        int at = ColumnNames.indexOf(
                stamp.column(), table.columns().stream().map(TableColumn::name).toList());
        if (at < 0) {
            throw refusal("it has no column " + stamp.column() + ".");
        }
        TableColumn column = table.columns().get(at);
        if (!holdsInstants(table, column) && column.javaType() != LocalDateTime.class) {
            throw refusal(column.name()
                    + " is not a timestamp. Name a column that is set to the time of each insert and update.");
        }
        if (column.nullable() || table.unprovenNotNull().contains(column.name())) {
            throw refusal(column.name() + " can be null. Fill it, and declare it not null.");
        }
        if (!holdsInstants(table, column) && options.zone == null) {
            throw refusal(column.name()
                    + " has no time zone. Name the zone in which all its writers stamp it, with zone(...).");
        }
        return column;
    }

    private static boolean holdsInstants(Table table, TableColumn column) {
        return column.javaType() == OffsetDateTime.class
                || column.javaType() == Instant.class
                || table.dialect().types().otherValues(column) == OtherValues.INSTANTS;
    }

    private BadDataException refusal(String reason) {
        return new BadDataException("The changes of " + options.describe() + " cannot be followed, since " + reason);
    }
}
