package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;

/**
 * All that the catalog says about a table that bears on writing to it.
 *
 * @param sqlName names the schema only if the user did, so that a data source may switch between tenants' schemas
 * @param copy empty where {@code COPY} cannot serve
 * @param lenient whether a setting of the sessions would alter values
 */
public record TargetTable(Table table, String sqlName, Optional<CopyTarget> copy, boolean lenient) {

    public static TargetTable lookUp(DataSource dataSource, String name) {
        Table table = Table.named(dataSource, name, BadDataException::new);
        return new TargetTable(
                table,
                name.contains(".") ? table.quotedName() : table.dialect().quote(table.name()),
                CopyTarget.lookUp(dataSource, table),
                table.dialect().writes().isLenient(new Sql(dataSource)));
    }

    public Dialect dialect() {
        return table.dialect();
    }

    /** A view does not show the defaults of the table under it, and has neither a key nor {@code COPY}. */
    public boolean showsItsDefaults() {
        return copy.isPresent() || !table.uniqueKeys().isEmpty();
    }

    public Optional<TableColumn> find(String name) {
        int index = ColumnNames.indexOf(name, names());
        return index < 0 ? Optional.empty() : Optional.of(table.columns().get(index));
    }

    public TableColumn column(String name) {
        return find(name)
                .orElseThrow(() -> new BadDataException("The table %s has no column %s. Its columns are %s."
                        .formatted(table.name(), name, String.join(", ", names()))));
    }

    /** The key by which to tell that a row exists: these columns, or with none the table's own. */
    public List<TableColumn> key(List<String> names) {
        List<TableColumn> key =
                names.isEmpty() ? table.key() : names.stream().map(this::column).toList();
        if (key.isEmpty()) {
            throw new BadDataException("The table " + table.name() + " has no key by which to tell that a row exists.");
        }
        if (dialect().writes().needsUniqueIndex()
                && table.uniqueKeys().stream().map(Set::copyOf).noneMatch(Set.copyOf(key)::equals)) {
            throw new BadDataException("The table " + table.name() + " has no unique key on " + names + ".");
        }
        return key;
    }

    private List<String> names() {
        return table.columns().stream().map(TableColumn::name).toList();
    }
}
