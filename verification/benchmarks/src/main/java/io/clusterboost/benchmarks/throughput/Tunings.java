package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Work;

/** The best stock set-ups that were found. A later option overrides an earlier one. */
final class Tunings {

    static final String POSTGRES_DRIVER = " driver.reWriteBatchedInserts=true driver.reWriteBatchedInsertsSize=1024";
    static final String SHORTER_STATEMENTS = " driver.reWriteBatchedInsertsSize=128";
    static final String MARIADB_DRIVER = " driver.useServerPrepStmts=true";

    private Tunings() {}

    static String best(Product product, Work work) {
        String reader = switch (work.from()) {
            case CSV -> "tokenizer";
            case JSONL, FIXED -> work.from().name();
            case TABLE, MEMORY -> "cursor";
        };
        return "reader=" + reader
                + " step=chunk chunk=20000 parts=" + Input.SESSIONS
                + (product == Product.POSTGRESQL ? POSTGRES_DRIVER : MARIADB_DRIVER)
                + switch (work.to()) {
                    case CSV, DUMP -> " chunk=100000 driver.prepareThreshold=-1";
                    case UPSERT, OVERWRITE, REFRESH -> SHORTER_STATEMENTS;
                    default -> "";
                };
    }
}
