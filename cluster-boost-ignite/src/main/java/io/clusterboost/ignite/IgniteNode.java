package io.clusterboost.ignite;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteException;
import org.apache.ignite.Ignition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** Keeps one Ignite running on a thread of its own, and restarts it whenever this node is outside the cluster. */
final class IgniteNode implements IgniteHolder, AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(IgniteNode.class);
    private static final Duration ROUND = Duration.ofSeconds(1);

    /** How long a join may drag on before the node starts alone, and how long it then stays so. */
    private static final Duration JOIN_PATIENCE = Duration.ofSeconds(10);

    /** A short wait for the other nodes must not cut short this node's own start. */
    private static final Duration LEAST_START_TIME = Duration.ofSeconds(30);

    private final IgniteSettings settings;
    private final Registry registry;
    private final Topology topology;
    private final Scout scout;
    private final Healer healer;
    private final ClusterEvents events;
    private final Duration startupTimeout;
    private final Thread thread = Daemons.named("cluster-node").newThread(this::supervise);
    private final Semaphore wakeUp = new Semaphore(0);
    private final List<Consumer<Ignite>> startListeners = new CopyOnWriteArrayList<>();
    private volatile CompletableFuture<Ignite> current = new CompletableFuture<>();
    private final AtomicLong rejoins = new AtomicLong();
    private volatile boolean closed;
    private long aloneUntil = System.nanoTime();

    IgniteNode(
            IgniteSettings settings,
            Registry registry,
            Topology topology,
            Scout scout,
            Healer healer,
            ClusterEvents events,
            Duration startupTimeout) {
        this.settings = settings;
        this.registry = registry;
        this.topology = topology;
        this.scout = scout;
        this.healer = healer;
        this.events = events;
        this.startupTimeout = Collections.max(List.of(startupTimeout, LEAST_START_TIME));
        registry.onChange(() -> {
            topology.refresh();
            wakeUp.release();
        });
    }

    void start() {
        thread.start();
    }

    @Override
    public Ignite get() {
        try {
            return current.get(startupTimeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException failure) {
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
            throw closed
                    ? new IllegalStateException("This node has shut down", cause)
                    : new ClusterStartException(
                            "Ignite did not start: " + cause.getMessage(),
                            "Check cluster.address and the ports. Ignite's own log is shown by logging.level.org.apache.ignite=debug.",
                            failure.getCause());
        } catch (TimeoutException late) {
            throw new ClusterStartException(
                    "Ignite did not start within " + startupTimeout.toMillis() + " ms.",
                    "Check that the nodes reach each other's discovery and communication ports, or raise cluster.startup-timeout.");
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for Ignite", interruption);
        }
    }

    boolean isRunning(Ignite ignite) {
        Ignite running = topology.view().ignite();
        return running != null && running.name().equals(ignite.name());
    }

    long rejoins() {
        return rejoins.get();
    }

    /** Calls the listener with the running Ignite, if there is one, and with each later one. It may see one twice. */
    void onStart(Consumer<Ignite> listener) {
        startListeners.add(listener);
        Optional.ofNullable(topology.view().ignite()).ifPresent(listener);
    }

    @Override
    public void close() {
        closed = true;
        wakeUp.release();
        try {
            thread.join(JOIN_PATIENCE.toMillis());
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }

    private void supervise() {
        String restartReason = null;
        try {
            while (!closed) {
                try {
                    restartReason = runOnce(restartReason);
                } catch (RuntimeException failure) {
                    if (restartReason == null) {
                        throw failure;
                    }
                    log.warn(
                            "Ignite did not restart, and will be tried again: {}",
                            NestedExceptionUtils.getMostSpecificCause(failure).toString());
                    pause();
                }
            }
            current.completeExceptionally(new IllegalStateException("The application context is closed"));
        } catch (RuntimeException | Error failure) {
            current.completeExceptionally(failure);
        }
    }

    /** Returns why this run of Ignite ended. */
    private String runOnce(@Nullable String restartReason) {
        Registry.Identity identity = registry.identity();
        AtomicReference<String> failure = new AtomicReference<>();
        Ignite ignite = joinOrStartAlone(identity, failure);
        try {
            Daemons.adoptPoolsOf(ignite);
            topology.attach(ignite);
            startListeners.forEach(listener -> listener.accept(ignite));
            current.complete(ignite);
            if (restartReason != null) {
                rejoins.incrementAndGet();
                events.publish(new ClusterRejoinedEvent(restartReason));
            }
            String reason = watch(identity, failure);
            if (!closed) {
                log.warn("Restarting Ignite to rejoin the cluster, because {}", reason);
                // An orderly leave would wait for a goodbye from nodes that no longer listen to this one.
                topology.detach();
                ignite.configuration().getDiscoverySpi().disconnect();
            }
            return reason;
        } finally {
            if (current.isDone()) {
                current = new CompletableFuture<>();
            }
            topology.detach();
            Ignition.stop(ignite.name(), true);
        }
    }

    private Ignite joinOrStartAlone(Registry.Identity identity, AtomicReference<String> failure) {
        try {
            return startIgnite(identity, failure, System.nanoTime() + JOIN_PATIENCE.toNanos());
        } catch (IgniteException refusal) {
            Ignite alone = startIgnite(identity, failure, System.nanoTime());
            log.warn(
                    "This node could not join the others, and runs alone until it can: {}",
                    NestedExceptionUtils.getMostSpecificCause(refusal).toString());
            aloneUntil = System.nanoTime() + JOIN_PATIENCE.toNanos();
            return alone;
        }
    }

    private Ignite startIgnite(Registry.Identity identity, AtomicReference<String> failure, long joinUntil) {
        failure.set(null);
        return Ignition.start(settings.create(identity, own -> whomToJoin(own, joinUntil), healer::ownHalf, reason -> {
            failure.compareAndSet(null, reason);
            wakeUp.release();
        }));
    }

    /** Announcing comes first, so that of two nodes that start together at least one sees the other. */
    private List<InetSocketAddress> whomToJoin(InetSocketAddress own, long joinUntil) {
        registry.announce(own);
        if (closed || System.nanoTime() - joinUntil >= 0) {
            return List.of();
        }
        return scout.lookBeyond(Set.of(own)).stream().map(Scout.Answer::address).toList();
    }

    private String watch(Registry.Identity identity, AtomicReference<String> failure) {
        while (!closed) {
            String reported = failure.get();
            if (reported != null) {
                return reported;
            }
            if (!identity.equals(registry.identity())) {
                return "this node was declared dead";
            }
            if (!pause() && System.nanoTime() - aloneUntil >= 0 && healer.shouldYield()) {
                return "the cluster was split and this node's half yields";
            }
        }
        return "the application is closing";
    }

    /** Returns whether something cut the pause short. */
    private boolean pause() {
        try {
            return wakeUp.tryAcquire(ROUND.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException interruption) {
            // Ignite interrupts the thread that started it, as a way to abort a start.
            return true;
        }
    }
}
