package io.clusterboost.readers.internal.query;

import static io.clusterboost.jdbc.internal.dialect.Snapshots.ROW_NUMBER;

import io.clusterboost.jdbc.internal.dialect.Snapshots;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.jdbc.internal.snapshot.SnapshotSite;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;

/**
 * The table that {@code snapshot()} has copied a source's rows to. It is read by the source's key, or else by the
 * numbers of its rows.
 *
 * @param key the source's, as a user would name it; empty if it has none
 * @param unique whether the source's catalog has promised that of the key
 */
public record WorkTable(String name, boolean unique, List<String> key) {

    public static WorkTable create(String name, Selection rows, JdbcOptions options, SnapshotSite site) {
        List<String> key = rows.key().parts().stream()
                .map(part -> '"' + part.column().name() + '"' + (part.descending() ? " desc" : ""))
                .toList();
        Clause query = rows.verbatim() != null ? rows.verbatim() : rows.select(columnsOf(rows, options), Clause.NONE);
        try {
            site.copy(
                    name,
                    new Snapshots.Query(query.text(), query.values()),
                    rows.key().order());
        } catch (DataAccessException failure) {
            if (SqlErrors.isTransient(failure)
                    && !SqlErrors.firstLineOf(failure).matches("(?i).*read.only.*")) {
                throw failure;
            }
            throw new IllegalStateException(("The rows of %s could not be copied to a work table (%s). snapshot() needs"
                            + " the right to create a table in the source's database, and columns with distinct names.")
                    .formatted(rows.name(), SqlErrors.firstLineOf(failure)));
        }
        return new WorkTable(name, rows.key().declaredUnique(), key);
    }

    /** A user's mapper gets all columns. */
    private static String columnsOf(Selection rows, JdbcOptions options) {
        return rows.columns().stream()
                .map(ResultColumn::name)
                .filter(column -> ColumnNames.indexOf(column, options.ignored) < 0
                        || rows.key().parts().stream()
                                .anyMatch(part -> part.column().name().equals(column)))
                .map(rows.dialect()::quote)
                .collect(Collectors.joining(", "));
    }

    static Optional<WorkTable> in(List<String> tokens) {
        return tokens.isEmpty()
                ? Optional.empty()
                : Optional.of(new WorkTable(
                        tokens.get(0), Boolean.parseBoolean(tokens.get(1)), tokens.subList(2, tokens.size())));
    }

    Stream<String> tokens() {
        return Stream.concat(Stream.of(name, String.valueOf(unique)), key.stream());
    }

    public boolean existsIn(DataSource dataSource) {
        try {
            Table.named(dataSource, name, BadDataException::new);
            return true;
        } catch (BadDataException missing) {
            return false;
        }
    }

    /** Its rows, with the columns where the source has them. The numbers follow only if they are the key. */
    public Selection select(JdbcOptions source) {
        JdbcOptions stored = new JdbcOptions(source.dataSource, name, false);
        stored.name = source.describe();
        stored.key = key.isEmpty() ? List.of(ROW_NUMBER) : key;
        Selection all = Selection.of(stored);
        return all.withColumns(all.columns().stream()
                        .filter(column -> key.isEmpty() || !isRowNumber(column))
                        .sorted(Comparator.comparing(WorkTable::isRowNumber))
                        .toList())
                .keyedBy(new Key(
                        all.dialect(), all.key().parts().subList(0, stored.key.size()), unique || key.isEmpty()));
    }

    public static boolean isRowNumber(ResultColumn column) {
        return column.name().equals(ROW_NUMBER);
    }
}
