package io.clusterboost.benchmarks.input;

import io.clusterboost.harness.Servers;
import io.clusterboost.test.DatabaseServer;
import java.nio.file.Path;
import java.util.Locale;

/** What differs between the two servers. Both keep their own durability. */
public enum Product {
    POSTGRESQL,
    MARIADB;

    public DatabaseServer start() {
        return (this == POSTGRESQL
                        ? Servers.roomyPostgres()
                        : DatabaseServer.mariadb()
                                .setting("innodb_buffer_pool_size", "2G")
                                .setting("innodb_log_file_size", "1G"))
                .durable()
                .start();
    }

    public String batchSchema() {
        return "org/springframework/batch/core/schema-" + name().toLowerCase(Locale.ROOT) + ".sql";
    }

    public String load(String table, Path file, boolean header) {
        return this == POSTGRESQL
                ? "copy %s from '%s' (format csv, header %s)".formatted(table, file, header)
                : "load data infile '%s' into table %s fields terminated by ',' ignore %d lines"
                        .formatted(file, table, header ? 1 : 0);
    }

    public String analyze(String table) {
        return (this == POSTGRESQL ? "vacuum (freeze, analyze) " : "analyze table ") + table;
    }

    /** Writes out what the last run left in memory, so that the next does not pay for it. */
    public String settle() {
        return this == POSTGRESQL ? "checkpoint" : "flush tables";
    }

    public String hash(String values) {
        return (this == POSTGRESQL ? "hash_record_extended(row(%s), 0)" : "crc32(concat_ws('|', %s))")
                .formatted(values);
    }
}
