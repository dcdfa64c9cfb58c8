package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.store.TaskKeys;
import io.clusterboost.scheduler.internal.store.TaskOffer;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a leader makes way for a node that has a task which it lacks: at once if that node has all of the leader's
 * tasks too, as in a deploy that adds one, and otherwise when the task is due. Another schedule for a method that the
 * leader has does not count, or both would fire while a deploy replaces one by the other.
 */
final class Handover {

    private static final Log log = LogFactory.getLog(Handover.class);
    private static final long LOOK_MILLIS = 400;
    private static final long BETWEEN_HANDOVERS_MILLIS = 1000;

    /** For handovers that change nothing, as when the other node is never elected. */
    private static final long LONGEST_BETWEEN_HANDOVERS_MILLIS =
            Duration.ofMinutes(1).toMillis();

    /** Half the default catch-up time, so that the other node's fire is late but not dropped. */
    private static final long LONGEST_DEFERRAL_MILLIS = Duration.ofMinutes(5).toMillis();

    /** A leader hears of a new stored task a moment after the node that stored it. */
    private static final long STORED_GRACE_MILLIS = 3000;

    /** A node that is missing at two looks this far apart loses its offer. */
    private static final long ABSENCE_MILLIS = 5000;

    private static final long SWEEP_MILLIS = Duration.ofMinutes(5).toMillis();

    /** What a handover was for: a task, and the version of its record then. */
    private record Reason(String task, long version) {}

    private final FireStore store;
    private final Ledger ledger;
    private final NodeId self;
    private final Set<NodeId> missing = new HashSet<>();
    private final BooleanSupplier runNeedsTerm;
    private @Nullable Reason lastReason;
    private long betweenHandovers;
    private long deferredSince = Timetable.NEVER;
    private long nextLook;
    private long missedAt;
    private long nextSweep;

    Handover(FireStore store, Ledger ledger, NodeId self, BooleanSupplier runNeedsTerm) {
        this.runNeedsTerm = runNeedsTerm;
        this.store = store;
        this.ledger = ledger;
        this.self = self;
    }

    /** @param judging whether the leader is timing a node's absence, which a successor would have to begin again */
    boolean isDue(Collection<LocalTask> tasks, long pausedUntil, boolean judging) {
        long now = store.now();
        if (now < nextLook && nextLook - now <= LONGEST_BETWEEN_HANDOVERS_MILLIS) {
            return false;
        }
        nextLook = now + LOOK_MILLIS;
        if (now >= nextSweep) {
            sweep(now);
        }
        List<TaskOffer> others = ledger.offers().stream()
                .filter(offer -> !offer.node().equals(self) && !missing.contains(offer.node()))
                .toList();
        Set<String> own = others.isEmpty() ? Set.of() : OwnOffer.ready(tasks);
        for (TaskOffer offer : others) {
            Optional<String> needed = needed(own, offer.tasks(), pausedUntil, judging, now);
            if (needed.isPresent()) {
                if (defers(now)) {
                    return false;
                }
                if (store.liveNodes().contains(offer.node())) {
                    makeWay(offer.node(), needed.get(), now);
                    return true;
                }
                missing.add(offer.node());
                missedAt = now;
                nextSweep = now + ABSENCE_MILLIS;
            }
        }
        deferredSince = Timetable.NEVER;
        return false;
    }

    private boolean defers(long now) {
        deferredSince = Math.min(deferredSince, now);
        return runNeedsTerm.getAsBoolean() && now - deferredSince < LONGEST_DEFERRAL_MILLIS;
    }

    private void makeWay(NodeId node, String task, long now) {
        log.info("Making way for node %s, which can run %s".formatted(node.name(), task));
        Reason reason = new Reason(task, ledger.row(task).version());
        betweenHandovers = reason.equals(lastReason)
                ? Math.min(2 * betweenHandovers, LONGEST_BETWEEN_HANDOVERS_MILLIS)
                : BETWEEN_HANDOVERS_MILLIS;
        lastReason = reason;
        nextLook = now + betweenHandovers;
        deferredSince = Timetable.NEVER;
    }

    private Optional<String> needed(Set<String> own, Set<String> theirs, long pausedUntil, boolean judging, long now) {
        if (own.containsAll(theirs)) {
            return Optional.empty();
        }
        Set<String> ownFamilies = families(own);
        Set<String> theirFamilies = families(theirs);
        boolean hasAll = own.stream().allMatch(key -> theirFamilies.contains(TaskKeys.family(key)) || !isLasting(key));
        return theirs.stream()
                .filter(key -> !ownFamilies.contains(TaskKeys.family(key)))
                .filter(key -> (hasAll && isLasting(key)) || (!judging && isWaiting(key, pausedUntil, now)))
                .findFirst();
    }

    /** Nodes differ for a while in their stored tasks, and in the finished ones that they remember. */
    private boolean isLasting(String key) {
        TaskRecord record = ledger.row(key).record();
        return !TaskKeys.isStored(key) && !(record.isPlanned() && record.next() == Timetable.NEVER);
    }

    private boolean isWaiting(String key, long pausedUntil, long now) {
        TaskRecord record = ledger.row(key).record();
        boolean stored = TaskKeys.isStored(key);
        if (!record.isPlanned() || record.isRunning()) {
            return !stored && !record.isRunning();
        }
        long since = now - (stored ? STORED_GRACE_MILLIS : 0);
        return (record.requested() != 0 && record.requested() <= since)
                || (stored && record.isCutShort())
                || Math.max(record.next(), record.pauseEnd(pausedUntil)) <= since;
    }

    private void sweep(long now) {
        Set<NodeId> live = ledger.offers().isEmpty() ? Set.of() : store.liveNodes();
        List<TaskOffer> absent = ledger.offers().stream()
                .filter(offer -> !live.contains(offer.node()))
                .toList();
        boolean confirmed = now - missedAt < 2 * ABSENCE_MILLIS;
        absent.stream()
                .filter(offer -> confirmed && missing.contains(offer.node()))
                .forEach(ledger::delete);
        missing.clear();
        absent.stream().filter(ledger.offers()::contains).forEach(offer -> missing.add(offer.node()));
        missedAt = now;
        nextSweep = now + (missing.isEmpty() ? SWEEP_MILLIS : ABSENCE_MILLIS);
    }

    private static Set<String> families(Set<String> keys) {
        return keys.stream().map(TaskKeys::family).collect(Collectors.toSet());
    }
}
