package io.clusterboost.failover;

import io.clusterboost.test.DatabaseServer;
import java.util.Locale;

/** The databases that faults are tried on. */
enum Product {
    POSTGRESQL,
    MARIADB,
    MYSQL;

    DatabaseServer.Builder server() {
        return switch (this) {
            case POSTGRESQL -> DatabaseServer.postgres();
            case MARIADB -> DatabaseServer.mariadb();
            case MYSQL -> DatabaseServer.mysql();
        };
    }

    /** A table whose column {@code seq} counts from 1. */
    String series(long last) {
        return switch (this) {
            case POSTGRESQL -> "generate_series(1, " + last + ") seq";
            case MARIADB -> "seq_1_to_" + last;
            case MYSQL ->
                "json_table(concat('[0', repeat(',0', " + (last - 1)
                        + "), ']'), '$[*]' columns (seq for ordinality)) series";
        };
    }

    String analyze(String table) {
        return (this == POSTGRESQL ? "vacuum analyze " : "analyze table ") + table;
    }

    String instantType() {
        return this == POSTGRESQL ? "timestamptz" : "timestamp(6)";
    }

    String batchSchema() {
        return "org/springframework/batch/core/schema-" + name().toLowerCase(Locale.ROOT) + ".sql";
    }
}
