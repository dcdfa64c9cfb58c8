package io.clusterboost.steps.internal.flow;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.statements.Rollbacks;
import java.sql.SQLException;
import java.util.Objects;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** A savepoint on the connection of the thread's transaction, whichever transaction manager began that. */
final class Savepoint {

    private final Sql sql;
    private final ConnectionHolder holder;
    private final java.sql.Savepoint mark;

    Savepoint(Sql sql) {
        this.sql = sql;
        this.holder = (ConnectionHolder)
                Objects.requireNonNull(TransactionSynchronizationManager.getResource(sql.dataSource()));
        try {
            this.mark = holder.createSavepoint();
        } catch (SQLException failure) {
            throw SqlErrors.translate("Setting a savepoint", null, failure);
        }
    }

    void end(boolean rollBack) {
        try {
            if (rollBack) {
                Rollbacks.to(mark, holder.getConnection(), sql.dialect());
                // A @Transactional method that failed has doomed the whole transaction.
                holder.resetRollbackOnly();
            }
            if (sql.dialect().sessions().releasesSavepoints()) {
                holder.getConnection().releaseSavepoint(mark);
            }
        } catch (SQLException failure) {
            throw SqlErrors.translate("Ending a savepoint", null, failure);
        }
    }
}
