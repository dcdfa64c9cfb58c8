package io.clusterboost.failover;

import io.clusterboost.test.DatabaseServer;
import java.util.Locale;

/** The databases that faults are tried on. */
enum Product {
    POSTGRESQL,
    MARIADB;

    DatabaseServer.Builder server() {
        return this == POSTGRESQL ? DatabaseServer.postgres() : DatabaseServer.mariadb();
    }

    /** A table whose column {@code seq} counts from 1. */
    String series(long last) {
        return this == POSTGRESQL ? "generate_series(1, " + last + ") seq" : "seq_1_to_" + last;
    }

    String analyze(String table) {
        return (this == POSTGRESQL ? "vacuum analyze " : "analyze table ") + table;
    }

    String batchSchema() {
        return "org/springframework/batch/core/schema-" + name().toLowerCase(Locale.ROOT) + ".sql";
    }
}
