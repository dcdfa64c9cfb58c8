package io.clusterboost.ignite.internal.forming;

import io.clusterboost.jdbc.internal.threads.Loop;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteState;
import org.apache.ignite.Ignition;
import org.apache.ignite.ShutdownPolicy;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.IgnitionEx;
import org.apache.ignite.spi.IgniteSpiAdapter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One instance of Ignite, from its start to its stop. Both run on threads of their own, because either can wait for
 * ever on nodes that died or froze at the wrong moment, and whoever supervises must be able to walk away.
 */
final class IgniteRun {

    private static final Logger log = LoggerFactory.getLogger(IgniteRun.class);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

    /** Leaves room in the 30 seconds that Kubernetes gives a pod. */
    static final Duration HANDOVER_PATIENCE = Duration.ofSeconds(20);

    private final IgniteConfiguration configuration;
    private final CompletableFuture<Ignite> started = new CompletableFuture<>();
    private final Thread starter;

    /** The listener is called when the start has succeeded or failed. */
    IgniteRun(IgniteConfiguration configuration, Runnable onOutcome) {
        this.configuration = configuration;
        starter = Loop.daemons("cluster-start").newThread(() -> {
            try {
                started.complete(Ignition.start(configuration));
            } catch (RuntimeException | Error failure) {
                started.completeExceptionally(failure);
            }
            onOutcome.run();
        });
        starter.start();
    }

    /** Ignite's threads inherit from whichever thread first needs them, and that may be the application's. */
    static void makeDaemonsOfPools(Ignite ignite) {
        var pools = ((IgniteEx) ignite).context().pools();
        Stream.of(
                        pools.getExecutorService(),
                        pools.getSystemExecutorService(),
                        pools.getManagementExecutorService(),
                        pools.getQueryExecutorService(),
                        pools.utilityCachePool())
                .map(ThreadPoolExecutor.class::cast)
                .forEach(pool -> {
                    ThreadFactory original = pool.getThreadFactory();
                    pool.setThreadFactory(work -> {
                        Thread thread = original.newThread(work);
                        thread.setDaemon(true);
                        return thread;
                    });
                });
    }

    /** Empty while it starts. Throws if the start has failed. */
    Optional<Ignite> ignite() {
        return started.isDone() ? Optional.of(started.join()) : Optional.empty();
    }

    /** Empty unless the start has succeeded. */
    Optional<Ignite> running() {
        return Optional.ofNullable(started.exceptionally(failed -> null).getNow(null));
    }

    void mute() {
        if (configuration.getCommunicationSpi() instanceof Communication communication) {
            communication.mute();
        }
    }

    /** Whether all that is left of the start is to copy this node's share of the entries, which may take long. */
    boolean hasJoined() {
        return Optional.ofNullable((IgniteEx) ((IgniteSpiAdapter) configuration.getDiscoverySpi()).ignite())
                .map(kernel -> kernel.context().cache())
                .map(caches -> caches.context())
                .map(shared -> shared.exchange().readyAffinityVersion().initialized())
                .orElse(false);
    }

    /**
     * Begins to stop Ignite once other nodes have every entry of this one, so that nodes which are told to stop together
     * leave one by one. Returns when it has left, when no other node remains, or when that takes too long.
     */
    void handOver() {
        Ignite ignite = running().orElse(null);
        try {
            if (ignite == null || ignite.cacheNames().isEmpty() || isAlone(ignite)) {
                return;
            }
            Thread leaver = Loop.daemons("cluster-handover")
                    .newThread(() -> IgnitionEx.stop(ignite.name(), true, ShutdownPolicy.GRACEFUL, false));
            leaver.start();
            long deadline = System.nanoTime() + HANDOVER_PATIENCE.toNanos();
            while (leaver.isAlive() && !isAlone(ignite)) {
                if (System.nanoTime() - deadline > 0) {
                    log.warn("This node leaves before the others have copied all its entries, so some may be lost");
                    return;
                }
                leaver.join(20);
            }
        } catch (IllegalStateException stopping) {
            log.trace("Ignite is already stopping", stopping);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean isAlone(Ignite ignite) {
        return ignite.configuration().getDiscoverySpi().getRemoteNodes().isEmpty();
    }

    /**
     * Stops Ignite, or cuts its start short.
     *
     * @param withGoodbye false where the others no longer listen, and an orderly leave would wait for them in vain
     */
    void stop(boolean withGoodbye) {
        Thread stopper = Loop.daemons("cluster-stop").newThread(() -> {
            starter.interrupt();
            Ignite ignite = started.exceptionally(failedAndCleanedUp -> null).join();
            // A hand-over may have stopped it, and a second stop would complain on the console.
            if (ignite != null && Ignition.state(ignite.name()) == IgniteState.STARTED) {
                stop(ignite, withGoodbye);
            }
        });
        stopper.start();
        try {
            stopper.join(STOP_PATIENCE.toMillis());
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
        if (stopper.isAlive()) {
            Thread stuck = started.isDone() ? stopper : starter;
            log.warn(
                    "Ignite is slow to stop, and is left to it. It waits at {}",
                    Stream.of(stuck.getStackTrace()).limit(12).toList());
            stopper.interrupt();
        }
    }

    private void stop(Ignite ignite, boolean withGoodbye) {
        try {
            if (!withGoodbye) {
                configuration.getDiscoverySpi().disconnect();
            }
        } finally {
            IgnitionEx.stop(ignite.name(), true, ShutdownPolicy.IMMEDIATE, false);
        }
    }
}
