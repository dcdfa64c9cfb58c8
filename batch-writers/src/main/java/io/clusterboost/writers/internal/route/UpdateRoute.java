package io.clusterboost.writers.internal.route;

import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/**
 * Updates by a JDBC batch, and holds each statement to exactly one row. PostgreSQL gets arrays where their total is
 * proof enough, and the batch only to find the item that fits no row.
 *
 * @param matched the key, and the version if there is one
 */
public record UpdateRoute(
        StatementRoute statements,
        Optional<ArrayRoute> arrays,
        String arraySql,
        List<BoundColumn> matched,
        BadRowSearch search)
        implements Route {

    public static UpdateRoute of(
            TargetTable target, List<BoundColumn> set, List<BoundColumn> key, List<BoundColumn> version) {
        List<BoundColumn> matched =
                Stream.concat(key.stream(), version.stream()).toList();
        List<BoundColumn> all = Stream.concat(set.stream(), matched.stream()).toList();
        Statements sql = new Statements(target, set);
        Template template = Template.singleRow(sql.update(matched, version), all);
        // An array of text has neither a column's padding nor its own idea of equality.
        // Nor does one statement keep the order in which rows hand a unique value on.
        boolean exact = target.table().uniqueKeys().stream()
                        .allMatch(unique -> Collections.disjoint(unique, BoundColumn.columnsOf(set)))
                && target.table().uniqueKeys().stream().anyMatch(BoundColumn.columnsOf(key)::containsAll)
                && matched.stream().noneMatch(field -> field.column().javaType() == String.class);
        return new UpdateRoute(
                new StatementRoute(target.dialect(), template),
                target.copy()
                        .filter(table -> exact)
                        .flatMap(table -> table.formatsOf(all))
                        .flatMap(formats -> ArrayRoute.of(template, formats)),
                sql.updateFromArrays(matched, version),
                matched,
                new BadRowSearch(
                        target, new ColumnAtFault(all, List.of(), target.table().key())));
    }

    @Override
    public void write(Connection connection, ChunkRows rows) throws SQLException {
        if (arrays.isPresent() && rows.size() > 1 && arrays.get().serves(connection)) {
            Savepoint before = connection.setSavepoint();
            if (arrays.get().run(arraySql, connection, rows) == rows.size()) {
                connection.releaseSavepoint(before);
                return;
            }
            connection.rollback(before);
        }
        int[] counts = statements.writeBatch(connection, rows);
        for (int at = 0; at < counts.length; at++) {
            Assert.state(
                    counts[at] != Statement.SUCCESS_NO_INFO,
                    "The driver does not say how many rows each update changed. Turn its bulk statements off.");
            if (counts[at] != 1) {
                Object item = rows.item(rows.from() + at);
                String problem = (counts[at] == 0 ? "no row has " : counts[at] + " rows have ");
                throw new BadItemException(
                        rows.from() + at,
                        problem + join(field -> field.name() + " = " + ColumnAtFault.show(field.valueOf(item))),
                        problem + "the item's " + join(BoundColumn::name),
                        null);
            }
        }
    }

    private String join(Function<BoundColumn, String> text) {
        return matched.stream().map(text).collect(Collectors.joining(" and "));
    }
}
