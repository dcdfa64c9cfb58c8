package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.DataLostException;
import io.clusterboost.ignite.RepositoryUnavailableException;
import io.clusterboost.ignite.internal.forming.IgniteNode;
import io.clusterboost.ignite.internal.members.PauseWatch;
import io.clusterboost.ignite.internal.members.UnmetPeers;
import io.clusterboost.ignite.internal.serialization.Codec;
import io.clusterboost.jdbc.internal.connections.Backoff;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.cache.PartitionLossPolicy;
import org.apache.ignite.cluster.ClusterTopologyException;
import org.apache.ignite.configuration.CacheConfiguration;
import org.apache.ignite.internal.NodeStoppingException;
import org.apache.ignite.internal.cluster.ClusterTopologyCheckedException;
import org.apache.ignite.internal.processors.cache.CacheInvalidStateException;
import org.apache.ignite.internal.processors.cache.CacheStoppedException;
import org.apache.ignite.internal.util.typedef.X;
import org.apache.ignite.lang.IgniteFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One Ignite cache of encoded entries, followed across departures of other nodes and restarts of Ignite. */
public final class NodeCache {

    /** The future completes when the cluster has been offered what this node held in earlier runs of Ignite. */
    private record Attached(CacheHandle handle, CompletableFuture<?> restored) {}

    private static final Logger log = LoggerFactory.getLogger(NodeCache.class);

    private final IgniteNode node;
    private final PauseWatch pauses;
    private final UnmetPeers unmet;
    private final Executor executor;
    private final CacheConfiguration<Object, byte[]> configuration;
    private final Consumer<String> onLoss;
    private final AtomicReference<Set<Integer>> reportedLost = new AtomicReference<>(Set.of());
    private final HeldCopies held;
    private volatile @Nullable Attached attached;

    @SuppressWarnings("unchecked") // The user's types never reach Ignite.
    NodeCache(
            IgniteNode node,
            PauseWatch pauses,
            UnmetPeers unmet,
            Codec codec,
            Executor executor,
            CacheConfiguration<?, ?> configuration,
            Consumer<String> onLoss) {
        this.node = node;
        this.pauses = pauses;
        this.unmet = unmet;
        this.executor = executor;
        this.configuration = (CacheConfiguration<Object, byte[]>) configuration;
        this.onLoss = onLoss;
        held = new HeldCopies(codec, executor);
    }

    public String name() {
        return configuration.getName();
    }

    synchronized void attach(Ignite ignite) {
        Attached before = attached;
        if (isOf(before, ignite) || !node.isRunning(ignite)) {
            return;
        }
        BoundedWait patience = new BoundedWait(name(), () -> node.isRunning(ignite));
        CacheHandle handle = new CacheHandle(ignite, configuration, patience, pauses, executor);
        if (before == null) {
            attached = new Attached(handle, CompletableFuture.completedFuture(null));
            noteLoss(handle);
        } else {
            log.error(
                    "Ignite has restarted: if this node was cut off, what its side wrote to the repository '{}' meanwhile is lost",
                    name());
            attached = new Attached(
                    handle, before.restored().whenCompleteAsync((done, never) -> restore(handle), executor));
        }
    }

    /** Copies this node's entries out of an Ignite that is about to be replaced. */
    void keepEntries(Ignite ignite) {
        Attached last = attached;
        if (last != null
                && isOf(last, ignite)
                && configuration.getPartitionLossPolicy() != PartitionLossPolicy.IGNORE) {
            held.keep(last.handle());
        }
    }

    void trustTopology() {
        Attached last = attached;
        if (last != null) {
            last.handle().primaries().trustUnlessInDoubt();
        }
    }

    /** Runs an operation that is safe to repeat, and repeats it while nodes leave or Ignite restarts. */
    <T extends @Nullable Object> T repeatable(Function<CacheHandle, T> operation) {
        return retrying(current -> confirmed(requireNoLoss(current), operation));
    }

    /** Runs a conditional write. If it was repeated after its answer was lost, it would fail although it was applied. */
    boolean once(Object key, Function<IgniteCache<Object, byte[]>, IgniteFuture<Boolean>> write) {
        return retrying(current -> Departures.of(requireNoLoss(current).ignite())
                .unlessDeparting(current, key, () -> {
                    try {
                        return confirmed(
                                current,
                                same -> same.await(write.apply(same.cache().withNoRetries())));
                    } catch (RuntimeException failure) {
                        throw isPassing(current, failure) && !X.hasCause(failure, CacheInvalidStateException.class)
                                ? new RepositoryUnavailableException(name(), "a node failed during the write", failure)
                                : failure;
                    }
                }));
    }

    /** Returns the room to release the claim to. */
    MemoryBudget claim(long cost) {
        return retrying(current -> {
            current.room().claim(current, cost);
            return current.room();
        });
    }

    void lookForLoss() {
        Attached last = attached;
        if (last != null && last.restored().isDone()) {
            noteLoss(last.handle());
        }
    }

    public void acceptLoss() {
        retrying(current -> {
            current.losses().inTurn(() -> {
                if (!current.lostPartitions().isEmpty()) {
                    current.resetLostPartitions();
                }
                current.losses().forget();
            });
            return current;
        });
        reportedLost.set(Set.of());
    }

    private <T extends @Nullable Object> T retrying(Function<CacheHandle, T> operation) {
        Backoff backoff = new Backoff(BoundedWait.LIMIT, "the other nodes", passing -> true);
        while (true) {
            Attached current = current();
            CacheHandle handle = current.handle();
            try {
                handle.patience().until(() -> current.restored().isDone() && !pauses.isInDoubt() && !unmet.exist());
                handle.patience().requireRunning();
                return operation.apply(handle);
            } catch (RuntimeException failure) {
                if (X.hasCause(failure, CacheInvalidStateException.class) && isLost(handle)) {
                    throw new DataLostException(name(), failure);
                }
                if (!isPassing(handle, failure)) {
                    throw failure;
                }
                if (!backoff.pauseAfter(failure)) {
                    throw new RepositoryUnavailableException(name(), "nodes were coming or going", failure);
                }
            }
        }
    }

    /** An answer counts only if this node was in the cluster when it came. */
    private <T extends @Nullable Object> T confirmed(CacheHandle current, Function<CacheHandle, T> operation) {
        T answer = operation.apply(current);
        current.patience().until(() -> !pauses.isInDoubt());
        current.patience().requireRunning();
        return answer;
    }

    private CacheHandle requireNoLoss(CacheHandle current) {
        if (current.losses().exist()) {
            throw new DataLostException(name(), null);
        }
        return current;
    }

    private boolean isLost(CacheHandle current) {
        return node.isRunning(current.ignite())
                && !current.context().topology().lostPartitions().isEmpty();
    }

    private boolean isPassing(CacheHandle current, RuntimeException failure) {
        return !(failure instanceof RepositoryUnavailableException)
                && (!node.isRunning(current.ignite())
                        || X.hasCause(
                                failure,
                                ClusterTopologyException.class,
                                ClusterTopologyCheckedException.class,
                                NodeStoppingException.class,
                                CacheStoppedException.class,
                                CacheInvalidStateException.class));
    }

    private Attached current() {
        while (true) {
            Ignite ignite = node.get();
            Attached last = attached;
            if (last != null && isOf(last, ignite)) {
                return last;
            }
            attach(ignite);
        }
    }

    private static boolean isOf(@Nullable Attached attached, Ignite ignite) {
        return attached != null && attached.handle().ignite().name().equals(ignite.name());
    }

    private void restore(CacheHandle handle) {
        held.putBack(handle);
        noteLoss(handle);
    }

    private void noteLoss(CacheHandle current) {
        try {
            Set<Integer> lost = Set.copyOf(current.lostPartitions());
            boolean news = !reportedLost.getAndSet(lost).containsAll(lost);
            if ((current.losses().exist() || news) && node.isRunning(current.ignite())) {
                onLoss.accept(name());
            }
        } catch (RuntimeException stopping) {
            log.debug("Ignite stopped before it could tell whether entries were lost", stopping);
        }
    }
}
