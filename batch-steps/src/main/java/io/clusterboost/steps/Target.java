package io.clusterboost.steps;

import io.clusterboost.jdbc.internal.connections.SessionZone;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.transaction.support.TransactionCallback;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The database that holds a step's checkpoints, and the transaction that they commit in.
 *
 * @param fenced whether the step's writer is known to join that transaction
 * @param tenant what that transaction and the step's entities take from the thread
 */
record Target(
        Sql sql, PlatformTransactionManager manager, boolean fenced, Persistence persistence, List<Object> tenant) {

    private static final TransactionDefinition JOIN =
            new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_MANDATORY);

    RunStore runs() {
        return new RunStore(sql);
    }

    JdbcPartitionStore partitions(String runId) {
        return new JdbcPartitionStore(sql, new TransactionTemplate(manager), runId);
    }

    /** The partitions, with every transaction in this zone. */
    JdbcPartitionStore partitions(String runId, SessionZone zone) {
        TransactionTemplate inZone = new TransactionTemplate(manager) {

            private static final long serialVersionUID = 1L;

            @Override
            public <T extends @Nullable Object> T execute(TransactionCallback<T> work) {
                return super.execute(status -> zone.during(() -> work.doInTransaction(status)));
            }
        };
        return new JdbcPartitionStore(sql, inZone, runId);
    }

    /** Whether the transaction holds changes in memory, as JPA's does, where no savepoint reaches them. */
    boolean buffers() {
        return !(manager instanceof DataSourceTransactionManager);
    }

    /** Whether a transactional method has failed in the thread's transaction, so that it can no longer commit. */
    boolean isDoomed() {
        return manager.getTransaction(JOIN).isRollbackOnly();
    }

    /** Sends such changes now, so that their time and their errors are the write's and not the commit's. */
    void flush() {
        if (buffers()) {
            TransactionStatus joined = manager.getTransaction(JOIN);
            joined.flush();
            manager.commit(joined);
        }
    }
}
