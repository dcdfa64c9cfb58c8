package io.clusterboost.harness;

import io.clusterboost.test.DatabaseServer;

/** The database server behind figures of throughput. */
public final class Servers {

    private Servers() {}

    /** Durable, and with room enough that no checkpoint or vacuum falls into a run. */
    public static DatabaseServer.Builder roomyPostgres() {
        return DatabaseServer.postgres()
                .durable()
                .setting("shared_buffers", "1GB")
                .setting("max_wal_size", "16GB")
                .setting("autovacuum", "off");
    }
}
