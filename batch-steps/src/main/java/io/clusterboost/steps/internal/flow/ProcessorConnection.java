package io.clusterboost.steps.internal.flow;

import io.clusterboost.jdbc.internal.dialect.Sql;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Stands in for the chunk's connection while the processor runs, to learn whether it runs SQL and to undo that for a row
 * that fails. A processor that runs none costs no round trip, and neither does one that has never failed.
 */
final class ProcessorConnection extends ConnectionHolder implements AutoCloseable {

    private final Sql sql;
    private final ConnectionHolder chunk;
    private final boolean savepoints;
    private @Nullable Savepoint rowStart;
    private boolean inRow;
    private boolean used;

    /** Call within the chunk's transaction. */
    ProcessorConnection(Sql sql, boolean savepoints) {
        this(sql, (ConnectionHolder) TransactionSynchronizationManager.unbindResource(sql.dataSource()), savepoints);
        TransactionSynchronizationManager.bindResource(sql.dataSource(), this);
    }

    private ProcessorConnection(Sql sql, ConnectionHolder chunk, boolean savepoints) {
        super(chunk.getConnection(), true);
        this.sql = sql;
        this.chunk = chunk;
        this.savepoints = savepoints;
        setSynchronizedWithTransaction(true);
        if (chunk.hasTimeout()) {
            setTimeoutInMillis(chunk.getTimeToLiveInMillis());
        }
    }

    boolean wasUsed() {
        return used;
    }

    /** For a transaction in which the processor has had the connection before. */
    void assumeUsed() {
        used = true;
    }

    /** A library may keep the connection that it once got, so after the first use no row waits for a request. */
    void beginRow() {
        inRow = true;
        if (used) {
            markRowStart();
        }
    }

    void keepRow() {
        endRow(false);
    }

    /** False if the row may have run SQL that only a rollback of the chunk undoes. */
    boolean undoRow() {
        if (used && !savepoints) {
            return false;
        }
        endRow(true);
        // A transactional method that fails dooms the transaction that it joined.
        resetRollbackOnly();
        return true;
    }

    @Override
    public void requested() {
        super.requested();
        if (inRow) {
            used = true;
            markRowStart();
        }
    }

    @Override
    public java.sql.Savepoint createSavepoint() throws SQLException {
        return chunk.createSavepoint();
    }

    private void markRowStart() {
        if (savepoints && rowStart == null) {
            rowStart = new Savepoint(sql);
        }
    }

    private void endRow(boolean rollBack) {
        inRow = false;
        if (rowStart != null) {
            rowStart.end(rollBack);
            rowStart = null;
        }
    }

    @Override
    public void close() {
        TransactionSynchronizationManager.unbindResource(sql.dataSource());
        TransactionSynchronizationManager.bindResource(sql.dataSource(), chunk);
        if (isRollbackOnly()) {
            chunk.setRollbackOnly();
        }
    }
}
