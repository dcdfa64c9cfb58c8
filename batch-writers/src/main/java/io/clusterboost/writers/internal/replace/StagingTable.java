package io.clusterboost.writers.internal.replace;

import io.clusterboost.jdbc.internal.dialect.Catalog;
import io.clusterboost.jdbc.internal.dialect.Identifier;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.util.List;
import org.springframework.dao.DataAccessException;

/** A table of one run's own, with the target's columns and none of its rules. */
record StagingTable(Sql sql, String name) {

    /** Not null in a row that holds only the key of a reject. */
    static final String REJECTED = "cb_rejected";

    static StagingTable of(Sql sql, String run) {
        return new StagingTable(sql, "cb_staging_" + run.replaceAll("\\W", ""));
    }

    /** Does nothing for a user who may not create tables. */
    void tryToCreate(ReplacedTable table) {
        if (table.rules.passesNewTablesOn(sql)) {
            return;
        }
        try {
            sql.insertIfAbsent(table.rules.creatingLike(sql, table.target.table(), name, REJECTED));
            if (table.rules.joinsByIndex()) {
                sql.insertIfAbsent("create index %1$s_key on %1$s (%2$s)".formatted(name, table.listOf(table.key)));
            }
        } catch (DataAccessException failure) {
            if (!SqlErrors.isDenied(failure)) {
                throw failure;
            }
        }
    }

    /** The table of {@link UnchangedRows}. */
    String unchanged() {
        return name + "_same";
    }

    /** The keys of the rows that no unchanged item accounts for. */
    String rest() {
        return name + "_rest";
    }

    boolean keepsUnchanged() {
        return sql.dialect().writes().hasBinaryCopy() && exists(unchanged());
    }

    boolean exists() {
        return exists(name);
    }

    private boolean exists(String table) {
        return sql.connected("look up " + table, connection -> {
            Catalog catalog = sql.dialect().catalog(connection);
            List<Identifier> parts = Identifier.parse(table);
            for (String schema : catalog.schemasFor(parts)) {
                if (!catalog.tables(schema, parts.get(0)).isEmpty()) {
                    return true;
                }
            }
            return false;
        });
    }

    void drop() {
        if (exists()) {
            sql.update(
                    "drop table if exists " + (keepsUnchanged() ? String.join(", ", name, unchanged(), rest()) : name));
        }
    }
}
