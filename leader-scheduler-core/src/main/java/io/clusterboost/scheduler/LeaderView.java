package io.clusterboost.scheduler;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** Keeps the leader's copy of the store current with about a read a second, and records runs whose node has died. */
final class LeaderView {

    private static final Log log = LogFactory.getLog(LeaderView.class);
    private static final long POLL_MILLIS = 1200;
    private static final long RELOAD_MILLIS = Duration.ofMinutes(5).toMillis();
    private static final long RETENTION_MILLIS = Duration.ofDays(90).toMillis();

    private final FireStore store;
    private final Ledger ledger;
    private final NodeId self;
    private final OpenClaims claims;
    private final Absences absences = new Absences();
    private FireStore.@Nullable Fence fence;
    private long pausedUntil;
    private long polled;
    private long reloaded;
    private volatile boolean stale;

    LeaderView(FireStore store, Ledger ledger, NodeId self, OpenClaims claims) {
        this.store = store;
        this.ledger = ledger;
        this.self = self;
        this.claims = claims;
    }

    long pausedUntil() {
        return pausedUntil;
    }

    long nextPoll() {
        return polled + POLL_MILLIS;
    }

    /** Has everything read again before the next decision. Any thread may call it. */
    void invalidate() {
        stale = true;
    }

    void storeFailed() {
        invalidate();
        absences.forget();
    }

    /** Returns the fence for writes that are decided from this view. */
    FireStore.Fence refresh(long term, Map<String, LocalTask> tasks) {
        long now = store.now();
        if (fence != null && fence.term() == term && !stale && now < nextPoll() && now >= polled) {
            return fence;
        }
        boolean reload = stale || now - reloaded > RELOAD_MILLIS;
        stale = false;
        FireStore.Control control = store.control();
        FireStore.Fence current = new FireStore.Fence(term, control.revision());
        if (reload || !current.equals(fence)) {
            ledger.readAll();
            ledger.deleteUnused(tasks::containsKey, now - RETENTION_MILLIS);
            reloaded = now;
        }
        fence = current;
        pausedUntil = control.pausedUntil();
        polled = store.now();
        followOthersRuns(tasks.values());
        return current;
    }

    private void followOthersRuns(Collection<LocalTask> tasks) {
        List<LocalTask> elsewhere =
                tasks.stream().filter(task -> othersRun(task) != null).toList();
        if (elsewhere.isEmpty()) {
            return;
        }
        ledger.read(elsewhere.stream().map(task -> task.key).toList());
        Map<LocalTask, Run> runs = new HashMap<>();
        elsewhere.forEach(task -> runs.compute(task, (same, none) -> othersRun(task)));
        Set<NodeId> missing = runs.values().stream().map(Run::node).collect(Collectors.toCollection(HashSet::new));
        missing.removeAll(store.liveNodes());
        Set<NodeId> dead = absences.dead(missing, store.now());
        runs.forEach((task, run) -> {
            // A run of this node's that it does not know of comes from a store that has gone back in time.
            if (dead.contains(run.node()) || run.node().equals(self)) {
                cutShort(task, run);
            }
        });
    }

    private @Nullable Run othersRun(LocalTask task) {
        Run run = ledger.row(task.key).record().run();
        return run != null && run.outcome() == Outcome.RUNNING && !claims.contains(run) ? run : null;
    }

    private void cutShort(LocalTask task, Run run) {
        Run ended = run.ended(run.started(), store.now(), Outcome.CUT_SHORT);
        TaskRecord record =
                FireRules.end(task.spec.timetable(), ledger.row(task.key).record(), ended);
        if (ledger.write(Map.of(task.key, record), fence)) {
            task.counts.ended(Outcome.CUT_SHORT).incrementAndGet();
            log.warn("The run of %s for %s was cut short: node %s is gone"
                    .formatted(
                            task.name,
                            Instant.ofEpochMilli(run.scheduled()),
                            run.node().name()));
        } else {
            invalidate();
        }
    }
}
