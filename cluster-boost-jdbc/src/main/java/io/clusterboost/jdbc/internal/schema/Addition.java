package io.clusterboost.jdbc.internal.schema;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One statement of a {@link Schema}, and the table or column by which a query can tell that it has run.
 *
 * @param evidence empty for an index or a setting, which no portable query shows
 */
record Addition(String statement, Optional<Column> evidence) {

    record Column(String table, String name) {

        /** A query that reads no row, and fails if the column is missing. */
        String probe() {
            return "select %1$s.%2$s from %1$s where 1 = 0".formatted(table, name);
        }
    }

    private static final Pattern TABLE = Pattern.compile("create table (\\w+) \\(\\s*(\\w+).*", Pattern.DOTALL);
    private static final Pattern COLUMN = Pattern.compile("alter table (\\w+) add (?!column |constraint )(\\w+) .+");

    static Addition of(String statement) {
        Matcher added = (statement.startsWith("create table") ? TABLE : COLUMN).matcher(statement);
        return new Addition(
                statement,
                added.matches() ? Optional.of(new Column(added.group(1), added.group(2))) : Optional.empty());
    }

    /** Whether the inserts and queries of an earlier release work as before. */
    boolean sparesEarlierReleases() {
        if (COLUMN.matcher(statement).matches()) {
            return !statement.contains("not null") || statement.contains(" default ");
        }
        return statement.startsWith("create table ") || statement.startsWith("create index ");
    }
}
