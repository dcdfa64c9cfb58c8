package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.internal.members.Member;
import io.clusterboost.jdbc.internal.threads.Loop;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import org.apache.ignite.Ignite;
import org.apache.ignite.cluster.ClusterTopologyException;
import org.apache.ignite.internal.IgniteEx;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps conditional writes away from nodes that stop in good order. If the answer to such a write is lost with its node,
 * nobody can tell whether it was applied.
 */
public final class Departures {

    private static final Logger log = LoggerFactory.getLogger(Departures.class);
    private static final Duration NOTICE_TIMEOUT = Duration.ofSeconds(3);

    private final ReadWriteLock underWay = new ReentrantReadWriteLock();
    private final Set<UUID> departing = ConcurrentHashMap.newKeySet();

    private Departures() {}

    static Departures of(Ignite ignite) {
        return ignite.cluster()
                .<String, Departures>nodeLocalMap()
                .computeIfAbsent(Departures.class.getName(), unused -> new Departures());
    }

    /** Returns when no node has such a write under way to this one, and none will begin another. */
    public static void announce(Ignite ignite) {
        long deadline = System.nanoTime() + NOTICE_TIMEOUT.toNanos();
        BoundedWait brief = new BoundedWait("", () -> System.nanoTime() - deadline < 0);
        try {
            if (!ignite.cacheNames().isEmpty()) {
                Notice notice = new Notice(ignite.cluster().localNode().id());
                brief.await(
                        () -> notice.askAll(ignite, brief),
                        work -> Loop.daemons("cluster-departure")
                                .newThread(work)
                                .start());
            }
        } catch (RuntimeException unheard) {
            log.debug("Not every node has heard that this one leaves", unheard);
        }
    }

    /** A peer that told this node of its departure had not dropped it. */
    public static boolean mayHaveLeftWithWrites(Ignite ignite, Member peer) {
        return ignite.cacheNames().contains(LossRecords.CACHE)
                && !of(ignite).departing.contains(peer.igniteNode().id());
    }

    /** Throws as for a change of the nodes, and without writing, while this node or a holder of the key departs. */
    boolean unlessDeparting(CacheHandle handle, Object key, BooleanSupplier write) {
        underWay.readLock().lock();
        try {
            if (departing.contains(handle.localId())
                    || handle.affinity().mapKeyToPrimaryAndBackups(key).stream()
                            .anyMatch(node -> departing.contains(node.id()))) {
                throw new ClusterTopologyException("A node that holds the entry is stopping");
            }
            return write.getAsBoolean();
        } finally {
            underWay.readLock().unlock();
        }
    }

    private static final class Notice extends NodeQuery<Boolean> {

        private static final long serialVersionUID = 1L;

        private final UUID leaver;

        Notice(UUID leaver) {
            this.leaver = leaver;
        }

        @Override
        Boolean answerOn(IgniteEx node) throws InterruptedException {
            Departures departures = of(node);
            departures.departing.add(leaver);
            boolean drained = departures.underWay.writeLock().tryLock(NOTICE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            if (drained) {
                departures.underWay.writeLock().unlock();
            }
            return drained;
        }
    }
}
