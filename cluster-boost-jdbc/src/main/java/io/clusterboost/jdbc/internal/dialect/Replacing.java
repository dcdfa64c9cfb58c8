package io.clusterboost.jdbc.internal.dialect;

import static java.util.stream.Collectors.joining;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** How a database makes one table equal to another. Names come quoted. */
public class Replacing {

    /** A foreign key through which a delete changes the rows of {@code child}. */
    public record Cascade(String child, List<String> columns, List<String> referred) {}

    /** One column of such a key, with names as the catalog spells them. */
    public record Link(String schema, String table, String key, String column, String referred) {}

    protected Replacing() {}

    /** Whether a new table would be handed to subscribers, which do not have it. */
    public boolean passesNewTablesOn(Sql sql) {
        return false;
    }

    /** The statement that creates an empty table with the columns of another and one for a number, all of them optional. */
    public String creatingLike(Sql sql, Table table, String name, String numberColumn) {
        return "create table %s as select %s, cast(null as int) as %s from (select 1 as n) o left join %s t on 1 = 0 where 1 = 0"
                .formatted(
                        name,
                        table.columns().stream()
                                .map(column -> "t." + table.dialect().quote(column.name()))
                                .collect(joining(", ")),
                        numberColumn,
                        table.quotedName());
    }

    /** Whether a join is slow without an index, since the database cannot hash its rows. */
    public boolean joinsByIndex() {
        return true;
    }

    /** Readies a table that has just been filled for joins. */
    public void analyze(Sql sql, String table) {}

    /** The query so that it sees all that has committed, as a statement that writes does. */
    public String current(String query) {
        return query;
    }

    /** A condition that two values of this column are not stored alike, even if they count as equal. */
    public String differs(TableColumn column, String one, String other) {
        return one + " is distinct from " + other;
    }

    /** For each column, what stands for a value outside an assignment, and gives it the column's type. */
    public Map<String, String> placeholders(Sql sql, Table table) {
        return table.columns().stream()
                .collect(Collectors.toMap(TableColumn::name, column -> placeholder(table, column)));
    }

    protected String placeholder(Table table, TableColumn column) {
        return table.dialect().writes().placeholder(column);
    }

    /** Copies these columns from the rows of {@code source}, as {@code s}, to those of {@code target}, as {@code t}. */
    public String update(String target, String source, String join, String condition, List<String> columns) {
        return "merge into %s t using %s s on (%s) when matched and (%s) then update set %s"
                .formatted(target, source, join, condition, assignments("", columns));
    }

    protected static String assignments(String prefix, List<String> columns) {
        return columns.stream().map(name -> prefix + name + " = s." + name).collect(joining(", "));
    }

    public final List<Cascade> cascadesFrom(Sql sql, Table table) {
        Map<List<String>, List<Link>> keys = links(sql, table).stream()
                .collect(Collectors.groupingBy(link -> List.of(link.schema(), link.table(), link.key())));
        UnaryOperator<String> quote = table.dialect()::quote;
        return keys.values().stream()
                .map(key -> new Cascade(
                        quote.apply(key.get(0).schema()) + "."
                                + quote.apply(key.get(0).table()),
                        key.stream().map(Link::column).map(quote).toList(),
                        key.stream().map(Link::referred).map(quote).toList()))
                .toList();
    }

    protected List<Link> links(Sql sql, Table table) {
        return sql.connected("look up what refers to " + table.name(), connection -> {
            List<Link> links = new ArrayList<>();
            try (ResultSet row = connection.getMetaData().getExportedKeys(null, table.schema(), table.name())) {
                while (row.next()) {
                    int rule = row.getInt("DELETE_RULE");
                    if (rule != DatabaseMetaData.importedKeyNoAction && rule != DatabaseMetaData.importedKeyRestrict) {
                        links.add(new Link(
                                row.getString("FKTABLE_SCHEM"),
                                row.getString("FKTABLE_NAME"),
                                row.getString("FK_NAME"),
                                row.getString("FKCOLUMN_NAME"),
                                row.getString("PKCOLUMN_NAME")));
                    }
                }
            }
            return links;
        });
    }
}
