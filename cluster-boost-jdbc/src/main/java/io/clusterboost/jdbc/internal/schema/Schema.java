package io.clusterboost.jdbc.internal.schema;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.util.ClassUtils;

/**
 * The tables of one module and their upgrades, each of which {@code cb_schema} records in a row of its own.
 *
 * <p>Statements are written once for all databases, with these placeholders for column types: {@code {long}},
 * {@code {bytes}}, {@code {text}} for text of any length, and {@code {name}} for up to 200 characters that are compared
 * exactly. One that begins with a script name, such as {@code {postgresql}}, runs only there.
 *
 * @param folder on the class path, in which the module ships these statements as scripts
 * @param module the name under which the version is recorded
 * @param statements each creates one table or index
 * @param upgrades the statements of each later format, in order
 */
public record Schema(String folder, String module, int version, List<String> statements, List<List<String>> upgrades) {

    /** Between them these need all four rights to a table, and they touch no row. */
    private static final List<String> PROBES = List.of(
            "insert into %1$s select * from %1$s where 1 = 0",
            "update %1$s set %2$s = %2$s where 1 = 0", "delete from %1$s where 1 = 0");

    public Schema(Class<?> besideScripts, String module, int version, List<String> statements) {
        this(ClassUtils.classPackageAsResourcePath(besideScripts), module, version, statements, List.of());
    }

    /**
     * Adds the next format. Nodes of earlier releases go on using the tables, so a statement may only be {@code create
     * table}, {@code create index}, or {@code alter table TABLE add COLUMN TYPE} with null allowed or a default.
     */
    public Schema upgradedBy(String... additions) {
        for (String statement : additions) {
            if (!Addition.of(statement.strip()).sparesEarlierReleases()) {
                throw new IllegalArgumentException(
                        "An upgrade may only add a table, a plain index or an optional column: " + statement);
            }
        }
        List<List<String>> all = new ArrayList<>(upgrades);
        all.add(List.of(additions));
        return new Schema(folder, module, version, statements, List.copyOf(all));
    }

    /**
     * Creates and upgrades what is missing, also a table that was dropped. Nodes may call this together, and tables
     * that are up to date need no right to change any.
     *
     * @throws SetupException if the tables cannot be created or upgraded, or have another first format
     */
    public void ensure(DataSource dataSource) {
        migrator(dataSource).run();
    }

    /** Like {@link #ensure}, but leaves a database alone that never had the module's tables. */
    public void upgradeIfInstalled(DataSource dataSource) {
        Migrator migrator = migrator(dataSource);
        if (migrator.isInstalled()) {
            migrator.run();
        }
    }

    /** Like {@link #ensure}, but also tries the user's rights, so that their lack shows at start-up and not at night. */
    public void ensureUsable(DataSource dataSource) {
        ensure(dataSource);
        Sql sql = new Sql(dataSource);
        migrations(sql.dialect()).stream()
                .flatMap(Migration::evidence)
                .forEach(column -> probe(sql, column.table(), column.name()));
    }

    /** The script that does what {@link #ensure} does in a new database, for an administrator or a migration tool. */
    public String ddl(Dialect dialect) {
        return Migration.installation(migrations(dialect));
    }

    /** The script of each upgrade, by its place on the class path. */
    public Map<String, String> upgradeDdl(Dialect dialect) {
        return migrations(dialect).stream().skip(1).collect(Collectors.toMap(Migration::resource, Migration::script));
    }

    private Migrator migrator(DataSource dataSource) {
        Sql sql = new Sql(dataSource);
        return new Migrator(sql, migrations(sql.dialect()));
    }

    /** Release 0.1.0 refuses any change to the module's own row, so an upgrade's row has a name of its own. */
    private List<Migration> migrations(Dialect dialect) {
        List<Migration> migrations = new ArrayList<>();
        migrations.add(new Migration(module, version, resource("schema", dialect), additions(statements, dialect)));
        for (List<String> upgrade : upgrades) {
            int format = version + migrations.size();
            migrations.add(new Migration(
                    module + "/" + format,
                    format,
                    resource("upgrade-" + format, dialect),
                    additions(upgrade, dialect)));
        }
        return migrations;
    }

    private String resource(String kind, Dialect dialect) {
        return folder + "/" + kind + "-" + dialect.scriptName() + ".sql";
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

    private static List<Addition> additions(List<String> statements, Dialect dialect) {
        String onlyHere = "{" + dialect.scriptName() + "}";
        return statements.stream()
                .filter(each -> each.startsWith(onlyHere) || !each.startsWith("{"))
                .map(each -> dialect.ownTables().render(each.replace(onlyHere, "")))
                .map(Addition::of)
                .toList();
    }
}
