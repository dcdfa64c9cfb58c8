package io.clusterboost.readers;

import io.clusterboost.jdbc.KeyColumn;
import io.clusterboost.jdbc.Sql;
import io.clusterboost.jdbc.Table;
import io.clusterboost.jdbc.TableColumn;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Names;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

/** What the key of a table or a query tells a step that writes its rows. */
record SourceKeys(Selection selection, JdbcOptions options) {

    private static final Pattern FIRST_TABLE = Pattern.compile("(?i)\\bfrom\\s+([\\w.\"`$]+)");

    Distinction distinctIn(List<KeyColumn> key, boolean renamed) {
        if (!selection.key().exists()) {
            return Distinction.UNDIVIDED;
        }
        List<String> columns = selection.columns().stream()
                .map(ResultColumn::name)
                .filter(name -> Names.indexOf(name, options.ignored) < 0)
                .toList();
        return Distinction.byKey(selection.name(), columns, uniqueParts(), key, renamed);
    }

    /** Where a table's own key breaks the ties of the user's, it is unique by itself. */
    private List<Distinction.Part> uniqueParts() {
        List<ResultColumn> parts =
                selection.key().parts().stream().map(Key.Part::column).toList();
        // A whole number compares alike everywhere, so its table need not be looked up.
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

    /** A query is taken to read the first table that it names. */
    List<String> pagesThrough(DataSource dataSource, Table target) {
        Matcher first = FIRST_TABLE.matcher(options.from);
        String name = !options.query ? options.from : first.find() ? first.group(1) : "";
        String bare = name.replaceAll("[\"`]", "").toLowerCase(Locale.ROOT);
        String wanted = target.name().toLowerCase(Locale.ROOT);
        boolean same = (bare.equals(wanted) || bare.endsWith("." + wanted))
                && (dataSource.equals(options.dataSource) || address(dataSource).equals(address(options.dataSource)))
                && Table.named(options.dataSource, name, BadDataException::new)
                        .quotedName()
                        .equals(target.quotedName());
        return selection.key().parts().stream()
                .filter(part -> same)
                .map(part -> part.column().name() + (part.descending() ? " desc" : ""))
                .toList();
    }

    /** Two pools may lead to one database. */
    private static String address(DataSource dataSource) {
        ConnectionCallback<String> url = connection -> connection.getMetaData().getURL();
        return String.valueOf(new JdbcTemplate(dataSource).execute(url)).replaceFirst("\\?.*", "");
    }
}
