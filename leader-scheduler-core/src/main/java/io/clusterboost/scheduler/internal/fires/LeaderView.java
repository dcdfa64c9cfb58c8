package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.jdbc.internal.nodes.Silences;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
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

    /** A node is dead once it has been missing at every look for this long. */
    private static final Duration GRACE = Duration.ofSeconds(4);

    private static final Duration LONGEST_GAP = Duration.ofSeconds(3);

    private record Pause(long term, long until) {}

    private final FireStore store;
    private final Ledger ledger;
    private final NodeId self;
    private final OpenClaims claims;
    private final TimetableCalls timetables;
    private final Silences<NodeId> absences = new Silences<>(LONGEST_GAP);
    private FireStore.@Nullable Fence fence;
    private long pausedUntil;
    private volatile @Nullable Pause pause;
    private volatile Runnable onReload = () -> {};
    private long polled;
    private long reloaded;
    private long purged;
    private volatile boolean stale;

    LeaderView(FireStore store, Ledger ledger, NodeId self, OpenClaims claims, TimetableCalls timetables) {
        this.timetables = timetables;
        this.store = store;
        this.ledger = ledger;
        this.self = self;
        this.claims = claims;
    }

    long pausedUntil() {
        return pausedUntil;
    }

    /** For any thread. Empty unless the pause was read in that term, and nothing is known to have changed since. */
    OptionalLong pausedUntil(long term) {
        Pause known = pause;
        return known != null && known.term() == term ? OptionalLong.of(known.until()) : OptionalLong.empty();
    }

    boolean isJudging() {
        return !absences.isEmpty();
    }

    void onReload(Runnable listener) {
        onReload = listener;
    }

    long nextPoll() {
        return polled + POLL_MILLIS;
    }

    /** Has everything read again before the next decision. Any thread may call it. */
    void invalidate() {
        stale = true;
        pause = null;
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
            purgeIfDue(tasks, now);
            reloaded = now;
            onReload.run();
        }
        fence = current;
        pausedUntil = control.pausedUntil();
        pause = stale ? null : new Pause(term, pausedUntil);
        polled = store.now();
        followOthersRuns(tasks);
        return current;
    }

    /** Not at first: a node may lead before it has been given its tasks. */
    private void purgeIfDue(Map<String, LocalTask> tasks, long now) {
        if (purged == 0) {
            purged = now;
        } else if (now - purged > RELOAD_MILLIS) {
            ledger.deleteUnused(
                    key -> tasks.containsKey(key)
                            || ledger.offers().stream()
                                    .anyMatch(offer -> offer.tasks().contains(key)),
                    now - RETENTION_MILLIS);
            purged = now;
        }
    }

    private void followOthersRuns(Map<String, LocalTask> tasks) {
        ledger.read(List.copyOf(othersRuns().keySet()));
        Map<String, Run> runs = othersRuns();
        if (runs.isEmpty()) {
            absences.forget();
            return;
        }
        Set<NodeId> missing = runs.values().stream().map(Run::node).collect(Collectors.toCollection(HashSet::new));
        missing.removeAll(store.liveNodes());
        long now = TimeUnit.MILLISECONDS.toNanos(store.now());
        absences.look(now, now, missing);
        runs.forEach((key, run) -> {
            // A run of this node's that it does not know of comes from a store that has gone back in time.
            if (absences.of(run.node()).compareTo(GRACE) >= 0 || run.node().equals(self)) {
                cutShort(key, tasks.get(key), run);
            }
        });
    }

    private Map<String, Run> othersRuns() {
        Map<String, Run> runs = new HashMap<>();
        ledger.running()
                .forEach(key -> runs.put(
                        key, Objects.requireNonNull(ledger.row(key).record().run())));
        runs.values().removeIf(claims::contains);
        return runs;
    }

    /** @param task null if this node does not have it */
    private void cutShort(String key, @Nullable LocalTask task, Run run) {
        Run ended = run.ended(run.started(), store.now(), Outcome.CUT_SHORT);
        TaskRecord before = ledger.row(key).record();
        TaskRecord record = task == null ? before.withRun(ended) : timetables.end(task, before, ended);
        if (!ledger.write(Map.of(key, record), fence)) {
            invalidate();
            return;
        }
        if (task != null) {
            task.counts.ended(Outcome.CUT_SHORT).incrementAndGet();
        }
        log.warn("The run of %s for %s was cut short: node %s is gone"
                .formatted(
                        key, Instant.ofEpochMilli(run.scheduled()), run.node().name()));
    }
}
