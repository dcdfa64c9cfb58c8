package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.internal.serialization.Codec;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.ignite.cluster.ClusterTopologyException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives the cluster back what it has lost of the entries that this node held before it restarted Ignite. A partition that
 * survived on other nodes is newer than the copy, and is left alone. It is safe to repeat.
 */
record Restoration(CacheHandle handle, HeldEntries held, Codec codec) {

    private static final Logger log = LoggerFactory.getLogger(Restoration.class);

    void run() {
        if (beganAnew() || !handle.lostPartitions().isEmpty() || handle.losses().exist()) {
            handle.losses().inTurn(this::restore);
        }
    }

    private boolean beganAnew() {
        return held.precedes(handle);
    }

    private void restore() {
        MissingPartitions missing = findMissing();
        int restored = 0;
        for (int partition : held.partitions()) {
            if (missing.wants(partition, held.holder(), held.rankOf(partition))) {
                if (missing.isFilled(partition)) {
                    handle.empty(partition);
                }
                fill(partition);
                missing.filled(partition, held.holder(), held.rankOf(partition));
                restored++;
            }
        }
        missing.returned(held.holder());
        handle.losses().write(missing, codec);
        if (restored > 0) {
            log.info("This node has put back {} partitions of the repository '{}'", restored, handle.name());
        }
    }

    /** Ignite takes no write to a lost partition, so its list of them moves into ours, which keeps everyone else out. */
    private MissingPartitions findMissing() {
        LossRecords losses = handle.losses();
        MissingPartitions missing = losses.read(codec);
        boolean firstBack = beganAnew() && !losses.knowsOfEarlierCluster();
        if (beganAnew()) {
            if (firstBack) {
                missing.addAll(handle.affinity().partitions());
            }
            if (!missing.isWhole()) {
                missing.await(endedCompanions());
                losses.write(missing, codec);
                losses.noteEarlierCluster();
            }
        }
        Collection<Integer> lost = handle.lostPartitions();
        if (!lost.isEmpty() && (!missing.isWhole() || !Collections.disjoint(lost, held.partitions()))) {
            Map<Integer, UUID> primaries = LastPrimaries.askAll(handle);
            // What a half-joined node never got counts as lost too. The companions have it, and are awaited already.
            lost.stream()
                    .filter(partition -> !firstBack || primaries.containsKey(partition))
                    .forEach(partition ->
                            missing.add(partition, primaries.getOrDefault(partition, MissingPartitions.UNKNOWN)));
            losses.write(missing, codec);
            if (!Set.copyOf(lost).containsAll(handle.lostPartitions())) {
                throw new ClusterTopologyException("More partitions were lost meanwhile");
            }
            handle.resetLostPartitions();
        }
        return missing;
    }

    /** One that still runs, although the repository has begun anew, had only half joined and will bring no copy. */
    private Set<UUID> endedCompanions() {
        return held.companions().stream()
                .filter(node -> handle.ignite().cluster().node(node) == null)
                .collect(Collectors.toSet());
    }

    private void fill(int partition) {
        try (BulkPut lasting = BulkPut.ofRestored(handle)) {
            held.read(partition, (key, value, expiry) -> {
                long left = expiry - System.currentTimeMillis();
                if (expiry == 0) {
                    lasting.add(key, value);
                } else if (left > 0) {
                    handle.await(handle.expiringAfter(Duration.ofMillis(left)).putAsync(key, value));
                }
            });
            lasting.finish();
        }
    }
}
