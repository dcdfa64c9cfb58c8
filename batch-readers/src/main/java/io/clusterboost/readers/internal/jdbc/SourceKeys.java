package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.readers.internal.keys.Distinction;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.Key;
import io.clusterboost.readers.internal.query.ResultColumn;
import io.clusterboost.readers.internal.query.Selection;
import io.clusterboost.readers.internal.query.SnapshotChoice;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

/** What the key of a table or a query tells a step that writes its rows. */
public record SourceKeys(Selection selection, JdbcOptions options) {

    public Distinction distinctIn(List<KeyColumn> key, boolean renamed) {
        if (!selection.key().exists()) {
            return Distinction.UNDIVIDED;
        }
        List<String> columns = selection.columns().stream()
                .map(ResultColumn::name)
                .filter(name -> ColumnNames.indexOf(name, options.ignored) < 0)
                .toList();
        return Distinction.byKey(selection.name(), columns, uniqueParts(), key, renamed);
    }

    /** Where a table's own key breaks the ties of the user's, it is unique by itself. */
    private List<Distinction.Part> uniqueParts() {
        List<ResultColumn> parts =
                selection.key().parts().stream().map(Key.Part::column).toList();
        // A number compares alike everywhere, so its table need not be looked up.
        if (options.query || selection.key().isNumber()) {
            return parts.stream()
                    .map(part -> new Distinction.Part(part.name(), part.type(), ""))
                    .toList();
        }

        Table table = Table.named(options.dataSource, options.from, BadDataException::new);
        List<TableColumn> paging = table.columns().stream()
                .filter(column -> parts.stream().anyMatch(part -> part.name().equals(column.name())))
                .toList();
        Sql sql = new Sql(options.dataSource);
        return table.uniqueKeys().stream().filter(paging::containsAll).findFirst().orElse(paging).stream()
                .map(column -> new Distinction.Part(
                        column.name(),
                        column.javaType(),
                        table.dialect()
                                .constraints()
                                .equality(sql, table, column)
                                .rule()))
                .toList();
    }

    public List<String> pagesThrough(DataSource dataSource, Table target) {
        if (!selection.key().exists() || options.snapshot == SnapshotChoice.WORK_TABLE || !reads(dataSource, target)) {
            return List.of();
        }
        return selection.key().parts().stream()
                .map(part -> part.column().name() + (part.descending() ? " desc" : ""))
                .toList();
    }

    private boolean reads(DataSource dataSource, Table target) {
        if (!dataSource.equals(options.dataSource) && !address(dataSource).equals(address(options.dataSource))) {
            return false;
        }
        // What has a key of its own is no view.
        Set<String> names = !options.query && selection.key().declaredUnique()
                ? Set.of(options.from)
                : new NamedTables(new Sql(options.dataSource), selection.dialect())
                        .in(
                                options.query
                                        ? options.from
                                        : "from " + selection.from().text());
        return names.stream()
                .anyMatch(name ->
                        NamedTables.bare(name).equals(NamedTables.bare(target.name())) && isNameOf(target, name));
    }

    private boolean isNameOf(Table target, String name) {
        try {
            return Table.named(options.dataSource, name, BadDataException::new)
                    .quotedName()
                    .equals(target.quotedName());
        } catch (BadDataException noTable) {
            return false;
        }
    }

    /** Two pools may lead to one database. */
    private static String address(DataSource dataSource) {
        ConnectionCallback<String> url = connection -> connection.getMetaData().getURL();
        return String.valueOf(new JdbcTemplate(dataSource).execute(url)).replaceFirst("\\?.*", "");
    }
}
