package io.clusterboost.jdbc;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.BadSqlGrammarException;

/**
 * The tables of one module, in one format version, which {@code cb_schema} records.
 *
 * <p>Statements are written once for all databases, with these placeholders for column types: {@code {long}},
 * {@code {bytes}}, {@code {text}} for text of any length, and {@code {name}} for up to 200 characters that are compared
 * exactly. One that begins with {@code {postgresql}} runs only there.
 *
 * @param module the name under which the version is recorded
 * @param statements each creates one table or index
 */
public record Schema(String module, int version, List<String> statements) {

    private static final String ONLY_POSTGRESQL = "{postgresql}";

    private static final Pattern TABLE_AND_FIRST_COLUMN = Pattern.compile("create table (\\w+) \\(\\s*(\\w+)");

    /** Between them these need all four rights to a table, and they touch no row. */
    private static final List<String> PROBES = List.of(
            "insert into %1$s select * from %1$s where 1 = 0",
            "update %1$s set %2$s = %2$s where 1 = 0", "delete from %1$s where 1 = 0");

    private static final String VERSIONS =
            "create table cb_schema (module_name varchar(100) not null primary key, format_version int not null)";

    /**
     * Creates what is missing. Nodes may call this together, and tables that exist need no right to create any.
     *
     * @throws SetupException if the tables cannot be created, or have another format
     */
    public void ensure(DataSource dataSource) {
        Sql sql = new Sql(dataSource);
        if (!isInstalled(sql)) {
            install(sql);
        }
    }

    /** Like {@link #ensure}, but also tries the user's rights, so that their lack shows at start-up and not at night. */
    public void ensureUsable(DataSource dataSource) {
        ensure(dataSource);
        Sql sql = new Sql(dataSource);
        statements.stream()
                .flatMap(each -> TABLE_AND_FIRST_COLUMN.matcher(each).results())
                .forEach(table -> probe(sql, table.group(1), table.group(2)));
    }

    /** Like {@link #ensure}, but also creates tables that were dropped after their version was recorded. */
    public void repair(DataSource dataSource) {
        ensure(dataSource);
        install(new Sql(dataSource));
    }

    /** The script that does what {@link #ensure} does, for an administrator or a migration tool. */
    public String ddl(Dialect dialect) {
        return "-- Leave out cb_schema if it exists.\n" + VERSIONS + ";\n"
                + statementsFor(dialect).map(each -> each + ";\n").collect(Collectors.joining())
                + recordVersion() + ";\n";
    }

    private boolean isInstalled(Sql sql) {
        List<Integer> stored;
        try {
            stored = sql.list(
                    "select format_version from cb_schema where module_name = ?", row -> row.getInt(1), module);
        } catch (BadSqlGrammarException noSuchTable) {
            return false;
        }
        if (!stored.isEmpty() && stored.get(0) != version) {
            throw new SetupException(
                    "The tables of %s have format %d, and this release knows format %d."
                            .formatted(module, stored.get(0), version),
                    "Use the release that wrote them.");
        }
        return !stored.isEmpty();
    }

    private void install(Sql sql) {
        try {
            sql.insertIfAbsent(VERSIONS);
            statementsFor(sql.dialect()).forEach(sql::insertIfAbsent);
            sql.insertIfAbsent(recordVersion());
        } catch (DataAccessException refusal) {
            if (SqlErrors.isTransient(refusal)) {
                throw refusal;
            }
            throw new SetupException(
                    "The tables of %s are missing or may not be read, and cannot be created (%s)."
                            .formatted(module, SqlErrors.firstLineOf(refusal)),
                    "If they exist, grant this user select, insert, update and delete on them and on cb_schema. If not,"
                            + " have an administrator run this, and the schema-*.sql in the jars of your other modules:"
                            + System.lineSeparator() + ddl(sql.dialect()),
                    refusal);
        }
    }

    private void probe(Sql sql, String table, String column) {
        try {
            PROBES.forEach(probe -> sql.update(probe.formatted(table, column)));
        } catch (DataAccessException failure) {
            // Any other failure, such as a dropped table, is met by the module's own statements, which can mend it.
            if (SqlErrors.isDenied(failure)) {
                throw new SetupException(
                        "The database user lacks a right to %s, a table of %s (%s)."
                                .formatted(table, module, SqlErrors.firstLineOf(failure)),
                        "Grant this user select, insert, update and delete on each table whose name begins with cb_.",
                        failure);
            }
        }
    }

    private Stream<String> statementsFor(Dialect dialect) {
        return statements.stream()
                .filter(each -> dialect == Dialect.POSTGRESQL || !each.startsWith(ONLY_POSTGRESQL))
                .map(each -> render(each.replace(ONLY_POSTGRESQL, ""), dialect));
    }

    private String recordVersion() {
        return "insert into cb_schema (module_name, format_version) values ('" + module + "', " + version + ")";
    }

    private static String render(String statement, Dialect dialect) {
        String text = switch (dialect) {
            case POSTGRESQL -> "text";
            case MARIADB -> "longtext character set utf8mb4";
            case H2 -> "varchar";
            case ORACLE -> "clob";
            case SQL_SERVER -> "nvarchar(max)";
        };
        String name = switch (dialect) {
            case POSTGRESQL, H2 -> "varchar(200)";
            case MARIADB -> "varchar(200) character set utf8mb4 collate utf8mb4_bin";
            case ORACLE -> "varchar2(200 char)";
            case SQL_SERVER -> "nvarchar(200) collate Latin1_General_BIN2";
        };
        String bytes = switch (dialect) {
            case POSTGRESQL -> "bytea";
            case MARIADB -> "longblob";
            case H2 -> "varbinary";
            case ORACLE -> "blob";
            case SQL_SERVER -> "varbinary(max)";
        };
        return statement
                .strip()
                .replace("{bytes}", bytes)
                .replace("{long}", dialect == Dialect.ORACLE ? "number(19)" : "bigint")
                .replace("{text}", text)
                .replace("{name}", name);
    }
}
