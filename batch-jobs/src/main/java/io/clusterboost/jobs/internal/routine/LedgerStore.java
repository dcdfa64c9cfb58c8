package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jdbc.internal.connections.RowLocks;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.schema.Schema;
import io.clusterboost.jobs.Routine;
import io.clusterboost.jobs.internal.due.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Keeps one routine's ledger in the job repository's database. Each change is one transaction that first raises the
 * routine's revision, on condition that it is still the one that was read, so any node may decide and none acts on an
 * old view. While nothing changes, a read is one statement. Thread-safe.
 */
final class LedgerStore {

    static final Schema SCHEMA = new Schema(
            Routine.class,
            "batch-jobs",
            1,
            List.of(
                    """
            create table cb_routine (
              routine_name {name} not null primary key,
              revision {long} not null,
              session_id {long},
              judged_through int not null
            )""",
                    """
            create table cb_routine_job (
              routine_name {name} not null,
              job_name {name} not null,
              due_through int not null,
              last_success {long} not null,
              primary key (routine_name, job_name)
            )""",
                    """
            create table cb_routine_run (
              routine_name {name} not null,
              business_date int not null,
              job_name {name} not null,
              attempt int not null,
              state varchar(20) not null,
              is_open int not null,
              origin varchar(20) not null,
              job_instance_id {long},
              job_execution_id {long},
              started_at {long},
              ended_at {long},
              note {text},
              pulse {long} not null,
              revision {long} not null,
              primary key (routine_name, business_date, job_name)
            )""",
                    """
            create table cb_routine_request (
              routine_name {name} not null,
              request_id varchar(36) not null,
              answer int not null,
              primary key (routine_name, request_id)
            )""",
                    "create index cb_routine_run_open on cb_routine_run (routine_name, is_open)",
                    "create index cb_routine_run_revision on cb_routine_run (routine_name, revision)"));

    /** Whoever holds the routine's row for longer is taken to be frozen. */
    private static final Duration LOCK_WAIT = Duration.ofSeconds(20);

    /**
     * @param ledger shared, so change only a copy
     * @param now by the database's clock
     */
    record Snapshot(long revision, Ledger ledger, Instant now) {}

    /** That a request has been carried out, and its answer. */
    record Receipt(UUID request, int answer) {}

    private record Head(long revision, LocalDate judgedThrough, Instant now) {}

    private final Sql sql;
    private final String routine;
    private final RunTable runs;
    private final RowLocks locks;
    private final TransactionTemplate transactions;
    private volatile Snapshot latest;

    LedgerStore(Sql sql, String routine) {
        this.sql = sql;
        this.routine = routine;
        this.runs = new RunTable(sql, routine);
        this.locks = new RowLocks(sql, "cb_routine", "routine_name = ?");
        this.transactions = new TransactionTemplate(new DataSourceTransactionManager(sql.dataSource()));
        transactions.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        if (findHead().isEmpty()) {
            sql.insertIfAbsent(
                    "insert into cb_routine (routine_name, revision, judged_through) values (?, 0, 19700101)", routine);
        }
        this.latest = whole(head());
    }

    /** What was last read, without asking the database. */
    Ledger lastRead() {
        return latest.ledger();
    }

    RunTable runs() {
        return runs;
    }

    /** The rows may be newer than the revision, in which case a write that rests on them is refused. */
    Snapshot read() {
        Snapshot before = latest;
        Head head = head();
        Snapshot after;
        if (head.revision() < before.revision()) {
            // The database has been restored.
            after = whole(head);
        } else if (head.revision() == before.revision()) {
            after = new Snapshot(head.revision(), before.ledger(), head.now());
        } else {
            Ledger ledger = before.ledger().with(runs.changedAfter(before.revision()), marks(), head.judgedThrough());
            after = new Snapshot(head.revision(), ledger, head.now());
        }
        latest = after;
        return after;
    }

    Optional<Integer> answerTo(UUID request) {
        return sql.first(
                "select answer from cb_routine_request where routine_name = ? and request_id = ?",
                row -> row.getInt(1),
                routine,
                request.toString());
    }

    /** False if another change came first. */
    boolean write(Snapshot read, Ledger changed, @Nullable Receipt receipt) {
        long started = System.nanoTime();
        try {
            return Boolean.TRUE.equals(transactions.execute(transaction -> {
                boolean first = sql.withTimeout(LOCK_WAIT)
                                .update(
                                        "update cb_routine set " + locks.mark()
                                                + ", judged_through = ? where routine_name = ? and revision = ?",
                                        RunTable.numberOf(changed.judgedThrough()),
                                        routine,
                                        read.revision())
                        == 1;
                if (first) {
                    runs.write(changed, read.revision() + 1);
                    changed.changedMarks().forEach((job, mark) -> write(job, mark, read.ledger()));
                    if (receipt != null) {
                        sql.update(
                                "insert into cb_routine_request (routine_name, request_id, answer) values (?, ?, ?)",
                                routine,
                                receipt.request().toString(),
                                receipt.answer());
                    }
                }
                return first;
            }));
        } catch (DataAccessException | TransactionException failure) {
            if (System.nanoTime() - started >= LOCK_WAIT.toNanos()) {
                locks.endHolder(read.revision(), routine);
            }
            if (failure instanceof ConcurrencyFailureException) {
                return false;
            }
            throw failure;
        }
    }

    private void write(String job, Ledger.Mark mark, Ledger before) {
        sql.update(
                before.marks().containsKey(job)
                        ? "update cb_routine_job set due_through = ?, last_success = ? where routine_name = ? and job_name = ?"
                        : "insert into cb_routine_job (due_through, last_success, routine_name, job_name) values (?, ?, ?, ?)",
                RunTable.numberOf(mark.dueThrough()),
                mark.lastSuccess(),
                routine,
                job);
    }

    private Snapshot whole(Head head) {
        Ledger ledger = new Ledger(runs, head.judgedThrough()).with(runs.open(), marks(), head.judgedThrough());
        return new Snapshot(head.revision(), ledger, head.now());
    }

    private Head head() {
        return findHead()
                .orElseThrow(() -> new IllegalStateException(
                        "The row of routine '" + routine + "' is gone from cb_routine. Restart the application."));
    }

    private Optional<Head> findHead() {
        return sql.first(
                "select revision, judged_through, " + sql.dialect().nowMillis()
                        + " from cb_routine where routine_name = ?",
                row -> new Head(row.getLong(1), RunTable.dateOf(row.getInt(2)), Instant.ofEpochMilli(row.getLong(3))),
                routine);
    }

    private Map<String, Ledger.Mark> marks() {
        return sql
                .list(
                        "select job_name, due_through, last_success from cb_routine_job where routine_name = ?",
                        row -> Map.entry(
                                row.getString(1), new Ledger.Mark(RunTable.dateOf(row.getInt(2)), row.getLong(3))),
                        routine)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
