package io.clusterboost.steps.internal.partition;

import io.clusterboost.jdbc.internal.connections.RowLocks;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionOperations;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Keeps partitions in {@code cb_partition}, in the database that the step writes to. Thread-safe. */
public final class JdbcPartitionStore implements PartitionStore {

    private static final String KEY = "run_id = ? and partition_no = ?";
    private static final String SELECT = "select " + PartitionColumns.ALL + " from cb_partition where run_id = ?";
    private static final int CLAIM_CANDIDATES = 8;

    private final Sql sql;
    private final Sql impatient;
    private final TransactionOperations transactions;
    private final RowLocks locks;
    private final String runId;
    private final String replace;
    private final boolean inOrder;

    public JdbcPartitionStore(Sql sql, TransactionOperations transactions, String runId) {
        this(sql, transactions, runId, false);
    }

    private JdbcPartitionStore(Sql sql, TransactionOperations transactions, String runId, boolean inOrder) {
        this.inOrder = inOrder;
        this.sql = sql;
        this.impatient = sql.withTimeout(Duration.ofSeconds(1));
        this.transactions = transactions;
        this.locks = new RowLocks(sql, "cb_partition", KEY);
        this.runId = runId;
        // Deaths change by a difference, so that a checkpoint does not undo an acquittal.
        this.replace = "update cb_partition set " + String.join(" = ?, ", PartitionColumns.CHANGING)
                + " = ?, deaths = deaths + ?, " + locks.mark() + " where " + KEY + " and token = ? and revision = ?";
    }

    /** A view in which a partition can be claimed only once all before it in the input are done. */
    public JdbcPartitionStore takenInOrder() {
        return new JdbcPartitionStore(sql, transactions, runId, true);
    }

    public List<Partition> all() {
        return sql.list(SELECT + " order by partition_no", PartitionColumns::read, runId);
    }

    @Override
    public Optional<Partition> find(int number) {
        return sql.first(SELECT + " and partition_no = ?", PartitionColumns::read, runId, number);
    }

    @Override
    public List<Partition> unfinished() {
        return sql.list(SELECT + " and state <> 'DONE' order by partition_no", PartitionColumns::read, runId);
    }

    @Override
    public List<Partition> claimable(long epoch) {
        if (inOrder) {
            return Partition.inOrderOfInput(all()).stream()
                    .filter(each -> each.state() != Partition.State.DONE)
                    .limit(1)
                    .filter(first -> first.isClaimable(epoch))
                    .toList();
        }
        return sql.list(
                SELECT + " and state = 'FREE' and epoch = ? and deaths < " + Partition.FATAL_DEATHS
                        + " order by partition_no" + sql.dialect().slice(0, CLAIM_CANDIDATES),
                PartitionColumns::read,
                runId,
                epoch);
    }

    @Override
    public int nextNumber() {
        return sql.first("select max(partition_no) from cb_partition where run_id = ?", row -> row.getInt(1), runId)
                        .orElseThrow()
                + 1;
    }

    @Override
    public boolean add(Partition partition) {
        List<@Nullable Object> values = new ArrayList<>(PartitionColumns.changing(partition));
        Collections.addAll(values, runId, partition.number(), partition.parent());
        return sql.insertIfAbsent(
                "insert into cb_partition (" + String.join(", ", PartitionColumns.CHANGING)
                        + ", run_id, partition_no, parent_no, revision, deaths, session_id) values ("
                        + "?, ".repeat(values.size())
                        + "0, 0, 0)",
                values.toArray());
    }

    @Override
    public boolean replace(Partition expected, Partition next) {
        List<@Nullable Object> values = new ArrayList<>(PartitionColumns.changing(next));
        Collections.addAll(
                values,
                next.deaths() - expected.deaths(),
                runId,
                expected.number(),
                expected.token(),
                expected.revision());
        // A take must not queue behind a frozen holder: it comes back to end it.
        Sql route = TransactionSynchronizationManager.isActualTransactionActive() ? sql : impatient;
        return route.update(replace, values.toArray()) == 1;
    }

    @Override
    public void endHolder(Partition seen) {
        locks.endHolder(seen.revision(), runId, seen.number());
    }

    @Override
    public void acquit(int number) {
        sql.update("update cb_partition set deaths = deaths - 1 where " + KEY + " and deaths > 0", runId, number);
    }

    @Override
    public <T> T inTransaction(Supplier<T> work) {
        return Objects.requireNonNull(transactions.execute(status -> work.get()));
    }
}
