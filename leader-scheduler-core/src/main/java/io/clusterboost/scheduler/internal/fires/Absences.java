package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.internal.store.NodeId;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Judges when a node is dead: once this leader has missed it at every look for a whole grace time. After an outage of
 * the store every node is missing for a moment, so a gap between looks starts the count again.
 */
final class Absences {

    private static final long GRACE_MILLIS = 4000;
    private static final long LONGEST_GAP_MILLIS = 3000;

    private final Map<NodeId, Long> missingSince = new HashMap<>();
    private long lastLook;

    /** Takes the nodes that are missing now, and returns the dead among them. */
    Set<NodeId> dead(Set<NodeId> missing, long now) {
        if (now - lastLook > LONGEST_GAP_MILLIS) {
            forget();
        }
        lastLook = now;
        missingSince.keySet().retainAll(missing);
        missing.forEach(node -> missingSince.putIfAbsent(node, now));
        return missing.stream()
                .filter(node -> now - missingSince.getOrDefault(node, now) >= GRACE_MILLIS)
                .collect(Collectors.toSet());
    }

    boolean isJudging() {
        return !missingSince.isEmpty();
    }

    void forget() {
        missingSince.clear();
    }
}
