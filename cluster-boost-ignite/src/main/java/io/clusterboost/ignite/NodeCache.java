package io.clusterboost.ignite;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.cache.configuration.Factory;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.IgniteCheckedException;
import org.apache.ignite.IgniteException;
import org.apache.ignite.cache.CacheMode;
import org.apache.ignite.cache.CacheRebalanceMode;
import org.apache.ignite.cache.CacheWriteSynchronizationMode;
import org.apache.ignite.cache.PartitionLossPolicy;
import org.apache.ignite.cache.affinity.Affinity;
import org.apache.ignite.cache.affinity.rendezvous.RendezvousAffinityFunction;
import org.apache.ignite.cluster.ClusterTopologyException;
import org.apache.ignite.configuration.CacheConfiguration;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.cluster.ClusterTopologyCheckedException;
import org.apache.ignite.internal.processors.cache.CacheInvalidStateException;
import org.apache.ignite.internal.util.typedef.X;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One Ignite cache of encoded entries, followed across departures of other nodes and restarts of Ignite. */
final class NodeCache {

    /**
     * The cache in one run of Ignite.
     *
     * @param forPuts gives a value the cache's own expiry, or none, whatever the value before it had
     * @param wiped names, on every node, the caches that began anew with no node left to know their partitions as lost
     */
    record Handle(
            Ignite ignite,
            IgniteCache<Object, byte[]> cache,
            IgniteCache<Object, byte[]> forPuts,
            Affinity<Object> affinity,
            IgniteCache<String, Boolean> wiped,
            long founded) {

        long topologyVersion() {
            return ignite.cluster().topologyVersion();
        }
    }

    private static final Logger log = LoggerFactory.getLogger(NodeCache.class);
    private static final int MOST_ATTEMPTS = 50;
    private static final Duration RETRY_DELAY = Duration.ofMillis(200);

    private final IgniteNode node;
    private final CacheConfiguration<Object, byte[]> configuration;
    private final Consumer<String> onLoss;

    private final AtomicReference<Set<Integer>> reportedLost = new AtomicReference<>(Set.of());
    private volatile @Nullable Handle handle;

    @SuppressWarnings("unchecked") // The user's types never reach Ignite.
    NodeCache(IgniteNode node, CacheConfiguration<?, ?> configuration, Consumer<String> onLoss) {
        this.node = node;
        this.configuration = (CacheConfiguration<Object, byte[]>) configuration;
        this.onLoss = onLoss;
    }

    String name() {
        return configuration.getName();
    }

    synchronized Handle attach(Ignite ignite) {
        Handle before = handle;
        if (before != null && before.ignite().name().equals(ignite.name())) {
            return before;
        }
        IgniteCache<Object, byte[]> cache = ignite.getOrCreateCache(new CacheConfiguration<>(configuration));
        ExpiryPolicy never = new ModifiedExpiryPolicy(javax.cache.expiry.Duration.ETERNAL);
        Handle attached = new Handle(
                ignite,
                cache,
                hasOwnExpiry() ? cache : cache.withExpiryPolicy(never),
                ignite.affinity(name()),
                ignite.getOrCreateCache(wipedCaches()),
                Half.foundingOf(ignite));
        if (before != null) {
            log.error(
                    "Ignite has restarted: whatever this node's side wrote to the repository '{}' while it was apart from the cluster is lost",
                    name());
            if (attached.founded() > before.founded()
                    && configuration.getPartitionLossPolicy() != PartitionLossPolicy.IGNORE) {
                attached.wiped().put(name(), true);
            }
        }
        handle = attached;
        noteLoss(attached);
        return attached;
    }

    /** A configuration that sets none has the eternal policy, under which a new value inherits the old one's expiry. */
    private boolean hasOwnExpiry() {
        Factory<ExpiryPolicy> policy = configuration.getExpiryPolicyFactory();
        return policy != null && !(policy.create() instanceof EternalExpiryPolicy);
    }

    /** Runs an operation that is safe to repeat, and repeats it while nodes leave or Ignite restarts. */
    <T extends @Nullable Object> T repeatable(Function<Handle, T> operation) {
        for (int attempt = 1; ; attempt++) {
            Handle current = current();
            try {
                return once(current, operation);
            } catch (RuntimeException failure) {
                boolean passing = !node.isRunning(current.ignite())
                        || X.hasCause(failure, ClusterTopologyException.class, ClusterTopologyCheckedException.class);
                if (!passing
                        || attempt == MOST_ATTEMPTS
                        || Thread.currentThread().isInterrupted()) {
                    throw failure;
                }
                LockSupport.parkNanos(RETRY_DELAY.toNanos());
            }
        }
    }

    <T extends @Nullable Object> T once(Function<Handle, T> operation) {
        return once(current(), operation);
    }

    /** Ignite checks for a loss only on some paths, and notices one only after it has redrawn the partition map. */
    void requireIntact(Handle current, int partition) {
        awaitPartitionMap(current);
        if (current.cache().lostPartitions().contains(partition)) {
            throw new DataLostException(name(), null);
        }
    }

    void lookForLoss() {
        try {
            Handle current = Objects.requireNonNull(handle);
            awaitPartitionMap(current);
            noteLoss(current);
        } catch (RuntimeException stopping) {
            log.debug("Ignite stopped before it could tell whether entries were lost", stopping);
        }
    }

    void acceptLoss() {
        Handle current = current();
        awaitPartitionMap(current);
        current.ignite().resetLostPartitions(List.of(name()));
        current.wiped().remove(name());
        reportedLost.set(Set.of());
    }

    ClusterGroup holders() {
        return repeatable(current ->
                Member.groupOf(current.ignite().cluster().forDataNodes(name()).nodes()));
    }

    private Handle current() {
        Ignite ignite = node.get();
        Handle known = handle;
        return known != null && known.ignite().name().equals(ignite.name()) ? known : attach(ignite);
    }

    private <T extends @Nullable Object> T once(Handle current, Function<Handle, T> operation) {
        if (isWiped(current)) {
            throw new DataLostException(name(), null);
        }
        try {
            return operation.apply(current);
        } catch (RuntimeException failure) {
            throw X.hasCause(failure, CacheInvalidStateException.class)
                    ? new DataLostException(name(), failure)
                    : failure;
        }
    }

    private void noteLoss(Handle current) {
        Set<Integer> lost = Set.copyOf(current.cache().lostPartitions());
        boolean news = !reportedLost.getAndSet(lost).containsAll(lost);
        if (isWiped(current) || news) {
            onLoss.accept(name());
        }
    }

    private boolean isWiped(Handle current) {
        return current.wiped().localPeek(name()) != null;
    }

    private static CacheConfiguration<String, Boolean> wipedCaches() {
        return new CacheConfiguration<String, Boolean>("clusterboost.wiped")
                .setCacheMode(CacheMode.REPLICATED)
                .setWriteSynchronizationMode(CacheWriteSynchronizationMode.FULL_SYNC)
                .setRebalanceMode(CacheRebalanceMode.SYNC)
                .setAffinity(new RendezvousAffinityFunction(false, 1));
    }

    private static void awaitPartitionMap(Handle current) {
        var context = ((IgniteEx) current.ignite()).context();
        try {
            context.cache()
                    .context()
                    .exchange()
                    .affinityReadyFuture(context.discovery().topologyVersionEx())
                    .get();
        } catch (IgniteCheckedException failure) {
            throw new IgniteException(failure);
        }
    }
}
