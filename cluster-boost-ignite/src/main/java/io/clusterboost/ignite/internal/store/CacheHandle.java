package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.DataLostException;
import io.clusterboost.ignite.internal.members.PauseWatch;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.cache.configuration.Factory;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.cache.CachePeekMode;
import org.apache.ignite.cache.affinity.Affinity;
import org.apache.ignite.cache.query.ScanQuery;
import org.apache.ignite.cluster.ClusterTopologyException;
import org.apache.ignite.configuration.CacheConfiguration;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.processors.affinity.AffinityTopologyVersion;
import org.apache.ignite.internal.processors.cache.GridCacheContext;
import org.apache.ignite.lang.IgniteBiPredicate;
import org.apache.ignite.lang.IgniteFuture;
import org.jspecify.annotations.Nullable;

/** A repository's cache in one run of Ignite. Thread-safe. */
final class CacheHandle {

    private final Ignite ignite;
    private final IgniteCache<Object, byte[]> cache;
    private final IgniteCache<Object, byte[]> forPuts;
    private final boolean expires;
    private final Affinity<Object> affinity;
    private final GridCacheContext<?, ?> context;
    private final BoundedWait patience;
    private final Executor executor;
    private final MemoryBudget room;
    private final LossRecords losses;
    private final LastPrimaries primaries;

    CacheHandle(
            Ignite ignite,
            CacheConfiguration<Object, byte[]> configuration,
            BoundedWait patience,
            PauseWatch pauses,
            Executor executor) {
        this.ignite = ignite;
        this.patience = patience;
        this.executor = executor;
        cache = ignite.getOrCreateCache(new CacheConfiguration<>(configuration));
        // A configuration that sets none has the eternal policy, under which a new value inherits the old one's expiry.
        Factory<ExpiryPolicy> policy = configuration.getExpiryPolicyFactory();
        expires = policy != null && !(policy.create() instanceof EternalExpiryPolicy);
        forPuts = expires ? cache : expiringAfter(null);
        affinity = ignite.affinity(cache.getName());
        context = ((IgniteEx) ignite).cachex(cache.getName()).context();
        room = MemoryBudget.of(ignite, context.dataRegion().config());
        losses = new LossRecords(ignite, cache.getName(), patience);
        primaries = LastPrimaries.follow(context, pauses);
    }

    String name() {
        return patience.repository();
    }

    Ignite ignite() {
        return ignite;
    }

    UUID localId() {
        return context.localNodeId();
    }

    IgniteCache<Object, byte[]> cache() {
        return cache;
    }

    /** Gives a value the cache's own expiry, or none, whatever the value before it had. */
    IgniteCache<Object, byte[]> forPuts() {
        return forPuts;
    }

    /** Null stands for never. */
    IgniteCache<Object, byte[]> expiringAfter(@Nullable Duration time) {
        return cache.withExpiryPolicy(new ModifiedExpiryPolicy(
                time == null
                        ? javax.cache.expiry.Duration.ETERNAL
                        : new javax.cache.expiry.Duration(TimeUnit.MILLISECONDS, time.toMillis())));
    }

    /** Whether the cache has an expiry of its own, which a read may prolong. */
    boolean expires() {
        return expires;
    }

    Affinity<Object> affinity() {
        return affinity;
    }

    GridCacheContext<?, ?> context() {
        return context;
    }

    BoundedWait patience() {
        return patience;
    }

    MemoryBudget room() {
        return room;
    }

    LossRecords losses() {
        return losses;
    }

    LastPrimaries primaries() {
        return primaries;
    }

    <T extends @Nullable Object> T await(IgniteFuture<T> answer) {
        return patience.await(answer);
    }

    <T> List<T> ask(NodeQuery<T> question) {
        return patience.await(() -> question.askAll(ignite, patience), executor);
    }

    /** Ignite checks for a loss only on some paths, and notices one only after it has redrawn the partition map. */
    Collection<Integer> lostPartitions() {
        AffinityTopologyVersion version = version();
        patience.until(() -> context.shared().exchange().readyAffinityVersion().compareTo(version) >= 0);
        return cache.lostPartitions();
    }

    /** One partition at a time: Ignite's scan of a whole cache passes over a node that leaves, without an error. */
    List<javax.cache.Cache.Entry<Object, byte[]>> read(
            int partition, @Nullable IgniteBiPredicate<Object, byte[]> test) {
        ScanQuery<Object, byte[]> scan = new ScanQuery<>(partition, test);
        return undisturbed(() -> {
            if (lostPartitions().contains(partition)) {
                throw new DataLostException(name(), null);
            }
            return patience.await(() -> cache.query(scan).getAll(), executor);
        });
    }

    void empty(int partition) {
        Set<Object> keys = read(partition, null).stream()
                .map(javax.cache.Cache.Entry::getKey)
                .collect(Collectors.toSet());
        await(cache.removeAllAsync(keys));
    }

    long size() {
        return undisturbed(() -> {
            requireIntact();
            return await(cache.sizeLongAsync(CachePeekMode.PRIMARY));
        });
    }

    void resetLostPartitions() {
        patience.await(
                () -> {
                    ignite.resetLostPartitions(List.of(name()));
                    return true;
                },
                executor);
    }

    void requireIntact() {
        if (!lostPartitions().isEmpty()) {
            throw new DataLostException(name(), null);
        }
    }

    private <T> T undisturbed(Supplier<T> reading) {
        AffinityTopologyVersion before = version();
        T answer = reading.get();
        if (!version().equals(before)) {
            throw new ClusterTopologyException("Entries may have moved while they were read");
        }
        return answer;
    }

    private AffinityTopologyVersion version() {
        return context.discovery().topologyVersionEx();
    }
}
