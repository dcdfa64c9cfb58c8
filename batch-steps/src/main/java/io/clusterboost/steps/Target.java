package io.clusterboost.steps;

import io.clusterboost.jdbc.Sql;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionOperations;

/**
 * The database that holds a step's checkpoints, and the transaction that they commit in.
 *
 * @param fenced whether the step's writer is known to join that transaction
 * @param savepoints null unless a savepoint undoes all that the writer did, which with JPA it does not
 */
record Target(
        Sql sql,
        TransactionOperations transactions,
        boolean fenced,
        @Nullable PlatformTransactionManager savepoints) {

    RunStore runs() {
        return new RunStore(sql);
    }

    JdbcPartitionStore partitions(String runId) {
        return new JdbcPartitionStore(sql, transactions, runId);
    }
}
