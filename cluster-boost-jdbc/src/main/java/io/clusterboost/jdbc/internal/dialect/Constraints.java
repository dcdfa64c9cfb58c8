package io.clusterboost.jdbc.internal.dialect;

import io.clusterboost.jdbc.internal.columns.Equality;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import java.sql.ResultSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.springframework.jdbc.BadSqlGrammarException;

/** What ties one row of a table to another, and so can make the order of writes matter. */
public class Constraints {

    /**
     * A rule that two rows can break together.
     *
     * @param columns all that the rule looks at
     * @param plain whether it is broken only by rows that are equal, and not null, in all of these columns
     */
    public record Unique(List<String> columns, boolean plain) {}

    protected Constraints() {}

    /** Some databases allow only one null in a unique column. */
    public List<Unique> uniques(Sql sql, Table table) {
        return table.uniqueKeys().stream()
                .map(key -> new Unique(
                        key.stream().map(TableColumn::name).toList(),
                        key.stream().noneMatch(TableColumn::nullable)))
                .toList();
    }

    public boolean refersToItself(Sql sql, Table table) {
        return sql.connected("look up the foreign keys of " + table.name(), connection -> {
            try (ResultSet row = connection.getMetaData().getImportedKeys(null, table.schema(), table.name())) {
                while (row.next()) {
                    if (table.schema().equals(row.getString("PKTABLE_SCHEM"))
                            && table.name().equals(row.getString("PKTABLE_NAME"))) {
                        return true;
                    }
                }
                return false;
            }
        });
    }

    /** The queries of the views that have these names in lower case, in any schema. */
    public List<String> viewDefinitions(Sql sql, List<String> names) {
        String query = "select view_definition from %s where lower(table_name) in (%s)"
                .formatted(views(), String.join(", ", Collections.nCopies(names.size(), "?")));
        try {
            return sql.list(query, row -> Objects.requireNonNullElse(row.getString(1), ""), names.toArray());
        } catch (BadSqlGrammarException noSuchCatalog) {
            return List.of();
        }
    }

    protected String views() {
        return "information_schema.views";
    }

    public Equality equality(Sql sql, Table table, TableColumn column) {
        return Equality.byType(column, "");
    }
}
