package io.clusterboost.jdbc.internal.nodes;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * Times how long each node has been watched without giving a sign of life. A node is taken for dead only by this measure,
 * in the cluster and in the election alike. After an outage of the store every node seems silent, so a watch that was
 * broken begins again. It does no I/O, and its times are nanoseconds on any one clock. Not thread-safe.
 *
 * @param <K> stays equal for as long as one silence lasts
 */
public final class Silences<K> {

    private final long longestGap;
    private Map<K, Long> since = Map.of();
    private long lastAsked;

    /** @param longestGap how far apart two looks may be without breaking the watch */
    public Silences(Duration longestGap) {
        this.longestGap = longestGap.toNanos();
    }

    /** Takes in one look at the store, which was asked for and then read at these times, and what it found silent. */
    public void look(long asked, long read, Collection<K> silent) {
        Map<K, Long> earlier = read - lastAsked > longestGap ? Map.of() : since;
        since = new HashMap<>();
        silent.forEach(key -> since.put(key, earlier.getOrDefault(key, read)));
        lastAsked = asked;
    }

    /** The time for which the silence had certainly lasted at the latest look. */
    public Duration of(K key) {
        return Duration.ofNanos(Math.max(0, lastAsked - since.getOrDefault(key, lastAsked)));
    }

    public boolean isEmpty() {
        return since.isEmpty();
    }

    /** Breaks the watch: this node could not reach the store, so perhaps the others could not either. */
    public void forget() {
        since = Map.of();
    }
}
