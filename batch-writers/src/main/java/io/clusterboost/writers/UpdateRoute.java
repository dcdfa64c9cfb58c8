package io.clusterboost.writers;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/**
 * Updates by a JDBC batch, and holds each statement to exactly one row.
 *
 * @param matched the key, and the version if there is one
 */
record UpdateRoute(StatementRoute statements, List<Field> matched, BadRowSearch search) implements Route {

    static UpdateRoute of(Target target, List<Field> set, List<Field> key, List<Field> version) {
        List<Field> matched = Stream.concat(key.stream(), version.stream()).toList();
        List<Field> all = Stream.concat(set.stream(), matched.stream()).toList();
        String sql = new Statements(target, set).update(matched, version);
        Blame blame = new Blame(all, List.of(), target.table().key());
        return new UpdateRoute(
                new StatementRoute(target.dialect(), Template.singleRow(sql, all)),
                matched,
                new BadRowSearch(target.dialect(), blame));
    }

    @Override
    public void write(Connection connection, Rows rows) throws SQLException {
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
                        problem + join(field -> field.name() + " = " + Blame.show(field.valueOf(item))),
                        problem + "the item's " + join(Field::name),
                        null);
            }
        }
    }

    private String join(Function<Field, String> text) {
        return matched.stream().map(text).collect(Collectors.joining(" and "));
    }
}
