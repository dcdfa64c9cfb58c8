package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.dialect.Identifier;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows a write through views, triggers and routines, until it comes to a table that cannot roll back. */
final class MariaDbWriteTrail {

    private static final String NAME = "((?:`[^`]+`|[\\p{L}\\w$.])++)";

    private static final Pattern NOT_CODE = Pattern.compile("(?s)'[^']*'|--\\s[^\\n]*|/\\*.*?\\*/");

    private static final Pattern WRITTEN = Pattern.compile("(?i)\\b(?:insert|replace|(?<!key\\s)update|delete)\\s+"
            + "(?:(?:low_priority|high_priority|delayed|quick|ignore|into|from)\\s+)*" + NAME);

    private static final Pattern CALLED = Pattern.compile("(?i)\\bcall\\s+" + NAME + "|" + NAME + "\\s*\\(");

    /** The server keeps a view's query with each table's name in full. */
    private static final Pattern TABLE_IN_VIEW = Pattern.compile("(?:from|join) \\(*`([^`]+)`\\.`([^`]+)`");

    private final MariaDbCatalog catalog;
    private final Set<List<String>> visited = new HashSet<>();

    MariaDbWriteTrail(MariaDbCatalog catalog) {
        this.catalog = catalog;
    }

    /** @param home where a name with no schema is looked for */
    Optional<String> fromTable(String name, List<String> home) throws SQLException {
        List<Identifier> parts = Identifier.parse(name);
        for (String schema : schemasFor(parts, home)) {
            for (String table : catalog.tables(schema, parts.get(parts.size() - 1))) {
                Optional<String> obstacle = visit(schema, table);
                if (obstacle.isPresent()) {
                    return obstacle;
                }
            }
        }
        return Optional.empty();
    }

    Optional<String> fromCode(String text, List<String> home) throws SQLException {
        String code = NOT_CODE.matcher(text).replaceAll(" ");
        Optional<String> obstacle = Optional.empty();
        for (Matcher written = WRITTEN.matcher(code); obstacle.isEmpty() && written.find(); ) {
            obstacle = fromTable(written.group(1), home);
        }
        for (Matcher called = CALLED.matcher(code); obstacle.isEmpty() && called.find(); ) {
            obstacle = fromRoutine(called.group(called.group(1) != null ? 1 : 2), home);
        }
        return obstacle;
    }

    private Optional<String> fromRoutine(String name, List<String> home) throws SQLException {
        List<Identifier> parts = Identifier.parse(name);
        for (String schema : schemasFor(parts, home)) {
            String routine = parts.get(parts.size() - 1).text();
            if (visited.add(List.of("routine", schema, routine))) {
                return fromCode(catalog.routineBody(schema, routine), List.of(schema));
            }
        }
        return Optional.empty();
    }

    private Optional<String> visit(String schema, String table) throws SQLException {
        if (!visited.add(List.of("table", schema, table))) {
            return Optional.empty();
        }
        String quoted = catalog.dialect.quote(schema) + '.' + catalog.dialect.quote(table);
        Optional<String> obstacle = catalog.engineWithoutRollback(schema, table)
                .map(engine ->
                        "The table %s has the engine %s, which cannot roll back. Run: alter table %s engine = InnoDB"
                                .formatted(table, engine, quoted));
        Matcher under = TABLE_IN_VIEW.matcher(catalog.viewDefinition(schema, table));
        while (obstacle.isEmpty() && under.find()) {
            obstacle = visit(under.group(1), under.group(2));
        }
        return obstacle.isPresent()
                ? obstacle
                : fromCode(catalog.triggerBodies(schema, table), List.of(schema))
                        .map(found -> "A trigger on " + table + " writes to another table. " + found);
    }

    private List<String> schemasFor(List<Identifier> name, List<String> home) throws SQLException {
        if (name.isEmpty()) {
            return List.of();
        }
        return name.size() == 1 ? home : catalog.schemasFor(name);
    }
}
