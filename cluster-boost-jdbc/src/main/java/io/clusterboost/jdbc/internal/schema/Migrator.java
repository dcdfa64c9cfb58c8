package io.clusterboost.jdbc.internal.schema;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.BadSqlGrammarException;

/**
 * Brings one module's tables up to date. It takes no lock of its own and needs no transaction: each statement only adds,
 * one that has run already is passed over, and a migration's row is written last. So nodes can race, and any node
 * finishes what a dead one began.
 */
final class Migrator {

    /** How long a busy table is tried, a second at a time. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private enum Presence {
        PRESENT,
        MISSING,
        UNKNOWN
    }

    private final Sql sql;
    private final List<Migration> migrations;
    private final Migration first;

    Migrator(Sql sql, List<Migration> migrations) {
        this.sql = sql;
        this.migrations = migrations;
        this.first = migrations.get(0);
    }

    boolean isInstalled() {
        return recorded("").containsKey(first.name());
    }

    void run() {
        if (isUpToDate()) {
            return;
        }
        Map<String, Integer> recorded = recorded("");
        boolean installed = recorded.containsKey(first.name());
        List<Addition> work = outstanding(recorded);
        try {
            if (!installed) {
                sql.insertIfAbsent(Migration.VERSIONS);
            }
            work.forEach(this::add);
            recordings(recorded).forEach(sql::insertIfAbsent);
        } catch (DataAccessException refusal) {
            if (SqlErrors.isTransient(refusal)) {
                throw refusal;
            }
            throw installed ? cannotUpgrade(recorded, refusal) : cannotCreate(refusal);
        }
    }

    /** One round trip, since every step asks. It fails if a table or an added column is missing. */
    private boolean isUpToDate() {
        String probes = migrations.stream()
                .flatMap(Migration::evidence)
                .map(column -> "not exists (" + column.probe() + ")")
                .collect(Collectors.joining(" and ", " where ", ""));
        return recordings(recorded(probes)).isEmpty();
    }

    private Map<String, Integer> recorded(String condition) {
        List<Map.Entry<String, Integer>> rows;
        try {
            rows = sql.list(
                    "select module_name, format_version from cb_schema" + condition,
                    row -> Map.entry(row.getString(1), row.getInt(2)));
        } catch (DataAccessException failure) {
            if (failure instanceof BadSqlGrammarException || SqlErrors.isDenied(failure)) {
                return Map.of();
            }
            throw failure;
        }
        Map<String, Integer> formats = rows.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        int stored = formats.getOrDefault(first.name(), first.format());
        if (stored != first.format()) {
            throw new SetupException(
                    "The tables of %s have format %d, and this release knows format %d."
                            .formatted(first.name(), stored, first.format()),
                    "Use the release that wrote them.");
        }
        return formats;
    }

    private List<String> recordings(Map<String, Integer> recorded) {
        return migrations.stream()
                .filter(migration -> !recorded.containsKey(migration.name()))
                .map(Migration::recording)
                .toList();
    }

    /** An index cannot be probed, so it is taken as missing after a missing table, and where its row is missing. */
    private List<Addition> outstanding(Map<String, Integer> recorded) {
        List<Addition> outstanding = new ArrayList<>();
        for (Migration migration : migrations) {
            for (Addition addition : migration.additions()) {
                Presence presence = presenceOf(addition);
                boolean inDoubt = !outstanding.isEmpty() || !recorded.containsKey(migration.name());
                if (presence == Presence.MISSING || (presence == Presence.UNKNOWN && inDoubt)) {
                    outstanding.add(addition);
                }
            }
        }
        return outstanding;
    }

    private Presence presenceOf(Addition addition) {
        if (addition.evidence().isEmpty()) {
            return Presence.UNKNOWN;
        }
        try {
            sql.list(addition.evidence().get().probe(), row -> true);
            return Presence.PRESENT;
        } catch (DataAccessException failure) {
            if (SqlErrors.isDenied(failure)) {
                return Presence.UNKNOWN;
            }
            if (failure instanceof BadSqlGrammarException) {
                return Presence.MISSING;
            }
            throw failure;
        }
    }

    private void add(Addition addition) {
        Backoff backoff = new Backoff(PATIENCE);
        for (int attempt = 1; ; attempt++) {
            try {
                sql.connected(addition.statement(), connection -> execute(connection, addition.statement()));
                return;
            } catch (DataAccessException failure) {
                // The probe also throws if the database is away, which is the caller's to wait for.
                if (SqlErrors.isAlreadyThere(failure) || presenceOf(addition) == Presence.PRESENT) {
                    return;
                }
                // H2 gives a general error for an index that another session has just made. A second try sees it.
                if (!backoff.pauseAfter(failure) && attempt > 1) {
                    throw failure;
                }
            }
        }
    }

    /** Whoever uses the table queues behind a statement that waits for its lock, so that wait is kept short. */
    private boolean execute(Connection connection, String ddl) throws SQLException {
        SQLException failure = null;
        for (String statement : sql.dialect().sessions().withShortLockWait(ddl)) {
            try (PreparedStatement prepared = connection.prepareStatement(statement)) {
                prepared.execute();
            } catch (SQLException thrown) {
                failure = failure == null ? thrown : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return true;
    }

    private SetupException cannotCreate(DataAccessException refusal) {
        return new SetupException(
                "The tables of %s are missing or may not be read, and cannot be created (%s)."
                        .formatted(first.name(), SqlErrors.firstLineOf(refusal)),
                "If they exist, grant this user select, insert, update and delete on them and on cb_schema. If not,"
                        + " have an administrator run this, and the schema-*.sql in the jars of your other modules:"
                        + System.lineSeparator() + Migration.installation(migrations),
                refusal);
    }

    private SetupException cannotUpgrade(Map<String, Integer> recorded, DataAccessException refusal) {
        List<String> statements = new ArrayList<>();
        outstanding(recorded).forEach(addition -> statements.add(addition.statement()));
        statements.addAll(recordings(recorded));
        String scripts = migrations.stream()
                .filter(migration -> !recorded.containsKey(migration.name()))
                .map(Migration::resource)
                .collect(Collectors.joining(" and then "));
        return new SetupException(
                "The tables of %s lack something that this release needs, and it cannot be added (%s)."
                        .formatted(first.name(), SqlErrors.firstLineOf(refusal)),
                "Running nodes need not stop. Have an administrator run "
                        + (scripts.isEmpty() ? "" : scripts + " from the module's jar, or else ")
                        + "these statements, and grant this user any new table:"
                        + System.lineSeparator() + Migration.script(statements.stream()),
                refusal);
    }
}
