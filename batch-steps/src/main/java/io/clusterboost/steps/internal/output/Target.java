package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.connections.SessionZone;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.RunStore;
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
public record Target(
        Sql sql, PlatformTransactionManager manager, boolean fenced, Persistence persistence, List<Object> tenant) {

    private static final TransactionDefinition JOIN =
            new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_MANDATORY);

    public RunStore runs() {
        return new RunStore(sql);
    }

    public JdbcPartitionStore partitions(String runId) {
        return new JdbcPartitionStore(sql, new TransactionTemplate(manager), runId);
    }

    /** The partitions, with every transaction in this zone. */
    public JdbcPartitionStore partitions(String runId, SessionZone zone) {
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
    public boolean buffers() {
        return !(manager instanceof DataSourceTransactionManager);
    }

    /** Whether a transactional method has failed in the thread's transaction, so that it can no longer commit. */
    public boolean isDoomed() {
        return manager.getTransaction(JOIN).isRollbackOnly();
    }

    /** Sends such changes now, so that their time and their errors are the write's and not the commit's. */
    public void flush() {
        if (buffers()) {
            TransactionStatus joined = manager.getTransaction(JOIN);
            joined.flush();
            manager.commit(joined);
        }
    }
}
