package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.internal.serialization.Codec;
import java.util.Set;
import java.util.UUID;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.cache.CacheMode;
import org.apache.ignite.cache.CacheRebalanceMode;
import org.apache.ignite.cache.CacheWriteSynchronizationMode;
import org.apache.ignite.cache.affinity.rendezvous.RendezvousAffinityFunction;
import org.apache.ignite.configuration.CacheConfiguration;

/**
 * What all nodes know of a repository's losses beyond Ignite's own list of lost partitions, which can only be reset as a
 * whole, and which is empty in a cluster that has begun anew.
 */
public final class LossRecords {

    public static final String CACHE = "clusterboost.wiped";

    private final Ignite ignite;
    private final String repository;
    private final BoundedWait patience;
    private final IgniteCache<String, Object> notes;
    private final long born;

    LossRecords(Ignite ignite, String repository, BoundedWait patience) {
        this.ignite = ignite;
        this.repository = repository;
        this.patience = patience;
        notes = ignite.getOrCreateCache(new CacheConfiguration<String, Object>(CACHE)
                .setCacheMode(CacheMode.REPLICATED)
                .setWriteSynchronizationMode(CacheWriteSynchronizationMode.FULL_SYNC)
                .setRebalanceMode(CacheRebalanceMode.SYNC)
                .setAffinity(new RendezvousAffinityFunction(false, 1)));
        long now = System.currentTimeMillis();
        born = patience.await(notes.getAndPutIfAbsentAsync(repository + "\nborn", now)) instanceof Long first
                ? first
                : now;
    }

    /**
     * When the repository last began empty. The cluster's age does not tell: a node that is still joining passes that on
     * when the others have gone, but none of their entries.
     */
    long born() {
        return born;
    }

    /** Whether the whole repository must refuse to answer. */
    boolean exist() {
        return notes.localPeek(repository) != null;
    }

    MissingPartitions read(Codec codec) {
        Object note = patience.await(notes.getAsync(repository));
        if (note instanceof byte[] encoded) {
            return codec.decode(encoded);
        }
        MissingPartitions missing = new MissingPartitions();
        if (note != null) {
            // Release 0.1.0 notes only that the cluster has begun anew.
            missing.addAll(ignite.affinity(repository).partitions());
            missing.await(Set.of(MissingPartitions.UNKNOWN));
        }
        return missing;
    }

    void write(MissingPartitions missing, Codec codec) {
        if (missing.isWhole()) {
            forget();
        } else {
            patience.await(notes.putAsync(repository, codec.encode(missing)));
        }
    }

    void forget() {
        patience.await(notes.removeAsync(repository));
    }

    /** Whether a node has already told this cluster that it follows an earlier one. */
    boolean knowsOfEarlierCluster() {
        return patience.await(notes.containsKeyAsync(repository + "\nbegun anew"));
    }

    void noteEarlierCluster() {
        patience.await(notes.putAsync(repository + "\nbegun anew", true));
    }

    /** Runs the work while no other node does such work. A node that leaves loses its turn. */
    synchronized void inTurn(Runnable work) {
        String turn = repository + "\nturn";
        UUID own = ignite.cluster().localNode().id();
        patience.until(() -> {
            Object holder = patience.await(notes.getAndPutIfAbsentAsync(turn, own));
            return holder == null
                    || holder.equals(own)
                    || (ignite.cluster().node((UUID) holder) == null
                            && patience.await(notes.replaceAsync(turn, holder, own)));
        });
        try {
            work.run();
        } finally {
            patience.await(notes.removeAsync(turn, own));
        }
    }
}
