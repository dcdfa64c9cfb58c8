package io.clusterboost.batch.internal.ownership;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.jdbc.internal.nodes.NodeRow;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.util.Assert;

/**
 * This node's claims on job instances. A row that names this node but none of its claims is an orphan, which recovery
 * deals with, so a claim can always be dropped even if the database cannot be told. Thread-safe.
 */
public final class Ownership {

    private static final Log log = LogFactory.getLog(Ownership.class);

    /** Longer than any window for resuming, for a node whose lease is no longer on record. */
    private static final Duration UNKNOWN_SILENCE = Duration.ofDays(3650);

    private final OwnerStore store;
    private final NodeRegistry registry;
    private final Duration patience;
    private final Map<String, Claim> byToken = new ConcurrentHashMap<>();
    /** By identity: a stale manager and whoever recovers its job have equal executions, and may share this node. */
    private final IdentityHashMap<JobExecution, Claim> byExecution = new IdentityHashMap<>();

    private volatile boolean closed;

    Ownership(OwnerStore store, NodeRegistry registry, Duration patience) {
        this.store = store;
        this.registry = registry;
        this.patience = patience;
    }

    public OwnerStore store() {
        return store;
    }

    public String nodeName() {
        return registry.names().node();
    }

    /** Empty if the instance has an owner. */
    public Optional<Claim> acquire(String key, String jobName) {
        Claim claim = new Claim(key, jobName);
        return attempt(claim, () -> Backoff.retry(patience, () -> store.acquire(claim, liveId(), nodeName())));
    }

    /** Empty if someone else was first. */
    public Optional<Claim> seize(Owner seen, Duration silence) {
        Claim claim = new Claim(seen.key(), seen.jobName());
        return attempt(claim, () -> store.seize(seen, claim, liveId(), silence));
    }

    /** Makes every write of this very object depend on the claim. */
    public void cover(JobExecution execution, Claim claim) {
        synchronized (byExecution) {
            byExecution.put(execution, claim);
        }
    }

    public Optional<Claim> claimOn(JobExecution execution) {
        synchronized (byExecution) {
            return Optional.ofNullable(byExecution.get(execution));
        }
    }

    /** While closed, this node takes no job instance. */
    public void setClosed(boolean closed) {
        this.closed = closed;
    }

    public boolean isClosed() {
        return closed;
    }

    public List<Claim> claims() {
        return List.copyOf(byToken.values());
    }

    private boolean holds(Owner owner) {
        return byToken.containsKey(owner.token());
    }

    /** How long ago the owner was last heard of, if it is gone. For this application's rows that name a node. */
    public Optional<Duration> silenceIfGone(Owner owner) {
        if (registry.localId().equals(owner.nodeId())) {
            return holds(owner) ? Optional.empty() : Optional.of(Duration.ZERO);
        }
        return silenceOfOther(owner);
    }

    private Optional<Duration> silenceOfOther(Owner owner) {
        Optional<NodeRow> lease = leaseOf(owner);
        return lease.isEmpty()
                ? Optional.of(UNKNOWN_SILENCE)
                : lease.filter(NodeRow::dead).map(NodeRow::sinceHeartbeat);
    }

    /** As {@link #silenceIfGone}, for one look at many rows: it reads each other node's lease once. */
    public Function<Owner, Optional<Duration>> silences() {
        Map<@Nullable String, Optional<Duration>> byNode = new HashMap<>();
        String local = registry.localId();
        return owner -> local.equals(owner.nodeId())
                ? silenceIfGone(owner)
                : byNode.computeIfAbsent(owner.nodeId(), node -> silenceOfOther(owner));
    }

    public boolean wasHeardOfWithin(Owner owner, Duration time) {
        return holds(owner)
                || leaseOf(owner)
                        .filter(lease -> lease.sinceHeartbeat().compareTo(time) < 0)
                        .isPresent();
    }

    private Optional<NodeRow> leaseOf(Owner owner) {
        return Optional.ofNullable(owner.nodeId()).flatMap(registry.table()::find);
    }

    /** Ends a claim. One that leaves an execution unfinished stays in the table, as an orphan. */
    public void drop(Claim claim) {
        JobExecution execution = claim.running();
        try {
            if (execution != null && execution.getStatus() == BatchStatus.COMPLETED && !claim.recordsInDoubt()) {
                store.delete(claim);
            } else if (execution == null || !(execution.isRunning() || claim.recordsInDoubt())) {
                store.release(claim);
            }
        } catch (RuntimeException failure) {
            log.debug("Recovery will release job '" + claim.jobName() + "'", failure);
        } finally {
            forget(claim);
        }
    }

    public void forget(Claim claim) {
        synchronized (byExecution) {
            byExecution.values().removeIf(claim::equals);
        }
        byToken.remove(claim.token(), claim);
    }

    private Optional<Claim> attempt(Claim claim, BooleanSupplier take) {
        byToken.put(claim.token(), claim);
        boolean taken = false;
        try {
            // After the claim is listed: either a shutdown sees it and waits, or it sees the shutdown.
            Assert.state(!closed, () -> "This node is shutting down. Launch job '" + claim.jobName() + "' on another.");
            taken = take.getAsBoolean();
            return taken ? Optional.of(claim) : Optional.empty();
        } finally {
            if (!taken) {
                forget(claim);
            }
        }
    }

    /** A job taken under an id that is already declared dead would be recovered at once. */
    private String liveId() {
        if (!registry.holds()) {
            throw new TransientDataAccessResourceException("This node's lease has lapsed");
        }
        return registry.localId();
    }
}
