package io.clusterboost.batch.internal.ownership;

import io.clusterboost.batch.ClusterBatchProperties;
import io.clusterboost.jdbc.internal.connections.RowLocks;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.schema.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * Keeps one row in {@code cb_job_owner}, beside Spring Batch's tables, for each job instance that is running or waits
 * to be resumed. The row's primary key decides between simultaneous launches, and its token between a manager and
 * whoever recovers its job. Tokens are random, as the row comes and goes. Thread-safe.
 */
public final class OwnerStore {

    private static final Schema SCHEMA = new Schema(ClusterBatchProperties.class, "batch-cluster", 1, List.of("""
            create table cb_job_owner (
              owner_key {name} not null primary key,
              application {name} not null,
              job_name {name} not null,
              job_instance_id {long},
              job_execution_id {long},
              first_execution_id {long},
              node_id varchar(64),
              node_name {name} not null,
              token varchar(36) not null,
              intent varchar(10) not null,
              deaths int not null,
              nested int,
              started_at {long} not null,
              silent_since {long},
              revision {long} not null,
              session_id {long} not null
            )"""));

    /**
     * Follows the job's name once this release has run an execution. Release 0.1.0 cannot continue such a run, and
     * leaves a job whose name it does not know for another node.
     */
    private static final String NEEDS_THIS_RELEASE = " [needs 0.2]";

    private static final String HELD = " where owner_key = ? and token = ?";

    /** Joins the job repository's transaction. */
    private final Sql joined;
    /** Never joins a transaction, and never waits long for a lock that a frozen node may hold. */
    private final Sql alone;

    /** For the look that every node repeats, which a pool would precede with a ping each time. */
    private final Sql watching;

    private final RowLocks locks;
    private final String application;

    OwnerStore(DataSource dataSource, DataSource forWatching, String application) {
        SCHEMA.ensureUsable(dataSource);
        this.joined = new Sql(dataSource);
        this.alone = new Sql(new DelegatingDataSource(dataSource)).withTimeout(Duration.ofSeconds(1));
        this.watching = new Sql(new DelegatingDataSource(forWatching)).withTimeout(Duration.ofSeconds(1));
        this.locks = new RowLocks(alone, "cb_job_owner", "owner_key = ?");
        this.application = application;
    }

    public Optional<Owner> find(String key) {
        return alone.first(select() + "owner_key = ?", this::read, key);
    }

    boolean hasInstance(long jobInstanceId) {
        return alone.first("select 1 from cb_job_owner where job_instance_id = ?", row -> true, jobInstanceId)
                .isPresent();
    }

    public List<Owner> ofThisApplication() {
        return watching.list(select() + "application = ?", this::read, application);
    }

    /** Takes an instance that has no owner, for a launch. Safe to repeat. */
    public boolean acquire(Claim claim, String nodeId, String nodeName) {
        String now = alone.dialect().nowMillis();
        Optional<Owner> present = find(claim.key());
        if (present.isEmpty()) {
            alone.insertIfAbsent(
                    "insert into cb_job_owner (owner_key, application, job_name, node_id, node_name, token, intent,"
                            + " deaths, started_at, revision, session_id) values (?, ?, ?, ?, ?, ?, 'RUN', 0, " + now
                            + ", 0, 0)",
                    claim.key(),
                    application,
                    claim.jobName(),
                    nodeId,
                    nodeName,
                    claim.token());
        } else if (present.get().nodeId() == null) {
            alone.update(
                    "update cb_job_owner set node_id = ?, token = ?, application = ?, " + locks.mark() + HELD,
                    nodeId,
                    claim.token(),
                    application,
                    claim.key(),
                    present.get().token());
        }
        return find(claim.key()).filter(claim::is).isPresent();
    }

    /** Takes an instance from its owner, ending that owner's open transaction. */
    public boolean seize(Owner seen, Claim claim, String nodeId, Duration silence) {
        endHolder(seen);
        return alone.update(
                        "update cb_job_owner set node_id = ?, token = ?, silent_since = coalesce(silent_since, "
                                + alone.dialect().nowMillis() + " - ?), " + locks.mark() + HELD,
                        nodeId,
                        claim.token(),
                        silence.toMillis(),
                        seen.key(),
                        seen.token())
                == 1;
    }

    public void endHolder(Owner seen) {
        locks.endHolder(seen.revision(), seen.key());
    }

    /** Locks the row in the current transaction and stores the claim's intent; false if the claim is no longer good. */
    public boolean fence(Claim claim) {
        Intent intent = claim.intent();
        String change = intent == Intent.RUN
                ? ""
                : "intent = case when intent = 'STOP' then intent else '" + intent + "' end, ";
        return joined.update("update cb_job_owner set " + change + locks.mark() + HELD, claim.key(), claim.token())
                == 1;
    }

    /** Records a new execution, in the transaction that creates it. One started by hand begins a new history. */
    public void began(Claim claim, JobExecution execution, String nodeName, boolean resumed, boolean nested) {
        String history = resumed
                ? "intent = 'RUN'"
                : "intent = 'RUN', deaths = 0, nested = " + (nested ? 1 : 0) + ", first_execution_id = "
                        + execution.getId() + ", started_at = "
                        + joined.dialect().nowMillis();
        joined.update(
                "update cb_job_owner set job_name = ?, job_instance_id = ?, job_execution_id = ?, node_name = ?,"
                        + " silent_since = null, " + history + HELD,
                claim.jobName() + NEEDS_THIS_RELEASE,
                execution.getJobInstance().getId(),
                execution.getId(),
                nodeName,
                claim.key(),
                claim.token());
    }

    public boolean isStopWanted(Claim claim) {
        return joined.first(
                        "select intent from cb_job_owner" + HELD + " and intent = 'STOP'",
                        row -> true,
                        claim.key(),
                        claim.token())
                .isPresent();
    }

    public void setDeaths(Claim claim, int deaths) {
        joined.update("update cb_job_owner set deaths = ?" + HELD, deaths, claim.key(), claim.token());
    }

    /**
     * Locks the row in the current transaction and rules out resuming, if the execution is the current one or one that
     * it resumed. Returns the current one's id.
     */
    public Optional<Long> requestStop(String key, long executionId) {
        String covering = " where owner_key = ? and first_execution_id <= ?";
        joined.update("update cb_job_owner set intent = 'STOP', " + locks.mark() + covering, key, executionId);
        return joined.first(
                "select job_execution_id from cb_job_owner" + covering, row -> row.getLong(1), key, executionId);
    }

    public void delete(Claim claim) {
        alone.update("delete from cb_job_owner" + HELD, claim.key(), claim.token());
    }

    /** Leaves the instance for another node if it is waiting to be resumed, and otherwise removes the row. */
    public void release(Claim claim) {
        if (alone.update("delete from cb_job_owner" + HELD + " and intent <> 'PASS'", claim.key(), claim.token())
                == 0) {
            alone.update(
                    "update cb_job_owner set node_id = null, token = ?, silent_since = coalesce(silent_since, "
                            + alone.dialect().nowMillis() + "), " + locks.mark() + HELD,
                    UUID.randomUUID().toString(),
                    claim.key(),
                    claim.token());
        }
    }

    private String select() {
        String now = alone.dialect().nowMillis();
        return "select owner_key, job_name, job_execution_id, node_id, node_name, token, revision, intent, deaths, "
                + now + " - silent_since, " + now + " - started_at, application, nested from cb_job_owner where ";
    }

    private Owner read(ResultSet row) throws SQLException {
        Long silence = nullableLong(row, 10);
        return new Owner(
                row.getString(1),
                application.equals(row.getString(12)),
                row.getString(2).replace(NEEDS_THIS_RELEASE, ""),
                nullableLong(row, 3),
                row.getString(4),
                row.getString(5),
                row.getString(6),
                row.getLong(7),
                Intent.valueOf(row.getString(8)),
                row.getInt(9),
                row.getInt(13) == 1,
                silence == null ? null : Duration.ofMillis(silence),
                Duration.ofMillis(row.getLong(11)));
    }

    private static @Nullable Long nullableLong(ResultSet row, int column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }
}
