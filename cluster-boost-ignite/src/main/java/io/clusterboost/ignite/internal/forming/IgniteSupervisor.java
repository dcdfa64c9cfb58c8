package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.internal.members.NodeDirectory;
import io.clusterboost.ignite.internal.members.UnmetPeers;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry.Identity;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.ignite.Ignite;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/** Keeps one Ignite running, and restarts it whenever this node is outside the cluster. */
public final class IgniteSupervisor {

    /** Called on the thread that supervises. */
    interface Listener {

        /** The reason is null for the first Ignite. */
        void started(Ignite ignite, @Nullable String restartReason);

        /** Also for an Ignite that never got as far as starting. */
        void stopping();

        /** This Ignite is about to be replaced. It takes no more writes, and still holds its entries. */
        void discarding(Ignite ignite);
    }

    /** How long a join may drag on before the node starts alone, and how long it then stays so. */
    public static final Duration JOIN_PATIENCE = Duration.ofSeconds(10);

    /** How long Ignite's own start may take, however short the wait for the other nodes is. */
    static final Duration START_PATIENCE = Duration.ofSeconds(30);

    private static final Logger log = LoggerFactory.getLogger(IgniteSupervisor.class);
    private static final Duration ROUND = Duration.ofSeconds(1);

    private final IgniteSettings settings;
    private final NodeDirectory registry;
    private final PeerFinder scout;
    private final SplitHealer healer;
    private final UnmetPeers unmet;
    private final BooleanSupplier stuck;
    private final Consumer<Ignite> beforeLeaving;
    private final Semaphore wakeUp = new Semaphore(0);
    private volatile boolean closed;
    private volatile @Nullable String restartReason;
    private long aloneUntil = System.nanoTime();

    public IgniteSupervisor(
            IgniteSettings settings,
            NodeDirectory registry,
            PeerFinder scout,
            SplitHealer healer,
            UnmetPeers unmet,
            BooleanSupplier stuck,
            Consumer<Ignite> beforeLeaving) {
        this.settings = settings;
        this.registry = registry;
        this.scout = scout;
        this.healer = healer;
        this.unmet = unmet;
        this.stuck = stuck;
        this.beforeLeaving = beforeLeaving;
    }

    /** Returns once it is closed and Ignite has stopped. Throws if Ignite cannot start at all. */
    void supervise(Listener listener) {
        while (!closed) {
            boolean alone = System.nanoTime() - aloneUntil < 0;
            try {
                runOnce(alone ? Duration.ZERO : JOIN_PATIENCE, listener);
            } catch (RuntimeException failure) {
                recover(failure, alone);
            }
        }
    }

    /** Has it look at once for a reason to restart. Any thread may call it. */
    public void wake() {
        wakeUp.release();
    }

    /** Does not wait. Any thread may call it. */
    void close() {
        closed = true;
        wake();
    }

    boolean isClosed() {
        return closed;
    }

    /** A node that cannot join runs alone for a while. One that cannot even do that, at its first start, gives up. */
    private void recover(RuntimeException failure, boolean wasAlone) {
        String cause = NestedExceptionUtils.getMostSpecificCause(failure).toString();
        if (!wasAlone) {
            log.warn("This node could not join the others, and starts alone: {}", cause);
        } else if (restartReason == null) {
            throw failure;
        } else {
            log.warn("Ignite did not restart, and will be tried again: {}", cause);
            pause();
        }
        aloneUntil = System.nanoTime() + JOIN_PATIENCE.toNanos();
    }

    private void runOnce(Duration joinPatience, Listener listener) {
        healer.startAfresh();
        Identity identity = registry.identity();
        AtomicReference<String> failure = new AtomicReference<>();
        Supplier<Optional<String>> reasonToEnd = () -> Optional.ofNullable(failure.get())
                .or(() -> identity.equals(registry.identity())
                        ? Optional.empty()
                        : Optional.of("this node was declared dead"));
        // Counted from the first attempt: on a slow machine, Ignite takes longer than that to get so far.
        SingletonSupplier<Long> joinUntil = SingletonSupplier.of(() -> System.nanoTime() + joinPatience.toNanos());
        IgniteRun run = new IgniteRun(
                settings.create(identity, own -> whomToJoin(own, joinUntil.obtain()), healer::halfToTell, reason -> {
                    failure.compareAndSet(null, reason);
                    wake();
                }),
                this::wake);
        try {
            awaitStart(run, reasonToEnd).ifPresent(ignite -> {
                IgniteRun.makeDaemonsOfPools(ignite);
                listener.started(ignite, restartReason);
                watch(reasonToEnd).ifPresent(reason -> {
                    log.warn("Restarting Ignite to rejoin the cluster, because {}", reason);
                    restartReason = reason;
                });
            });
        } finally {
            end(run, listener);
        }
    }

    private void end(IgniteRun run, Listener listener) {
        boolean forGood = closed;
        try {
            if (forGood) {
                run.running().ifPresent(beforeLeaving);
                listener.stopping();
                run.handOver();
            } else {
                listener.stopping();
                run.mute();
                run.running().ifPresent(listener::discarding);
            }
        } finally {
            run.stop(forGood);
        }
    }

    /** A node that is dropped while it joins would wait for ever, so the reasons to end a run hold from its beginning. */
    private Optional<Ignite> awaitStart(IgniteRun run, Supplier<Optional<String>> reasonToEnd) {
        long deadline = System.nanoTime() + START_PATIENCE.toNanos();
        while (!closed && run.ignite().isEmpty()) {
            Optional<String> reason = reasonToEnd.get();
            if (reason.isPresent()) {
                log.warn("Starting Ignite anew, because {}", reason.get());
                return Optional.empty();
            }
            Assert.state(
                    System.nanoTime() - deadline < 0 || run.hasJoined(), "The other nodes never completed the join");
            pause();
        }
        return closed ? Optional.empty() : run.ignite();
    }

    /** Announcing comes first, so that of two nodes that start together at least one sees the other. */
    private List<InetSocketAddress> whomToJoin(InetSocketAddress own, long joinUntil) {
        registry.announce(own);
        List<PeerFinder.Answer> answers = List.of();
        while (!closed
                && System.nanoTime() - joinUntil < 0
                && !Thread.currentThread().isInterrupted()) {
            answers = scout.lookBeyond(Set.of(own));
            // A node that has just woken may be about to restart, and would leave this one half joined.
            if (!strongestHasJustWoken(answers)) {
                break;
            }
            LockSupport.parkNanos(ROUND.toNanos() / 10);
        }
        if (answers.isEmpty() && restartReason == null) {
            unmet.startedWithoutThem();
        }
        // The entries that this node kept over its restart would give way to that node's, which may be older.
        if (restartReason != null && strongestHasJustWoken(answers)) {
            return List.of();
        }
        return answers.stream().map(PeerFinder.Answer::address).toList();
    }

    private static boolean strongestHasJustWoken(List<PeerFinder.Answer> answers) {
        return !answers.isEmpty() && answers.get(0).half().hasJustWoken();
    }

    /** Returns why Ignite must restart; nothing if the application is closing. */
    private Optional<String> watch(Supplier<Optional<String>> reasonToEnd) {
        while (!closed) {
            Optional<String> reason = reasonToEnd.get().or(healer::verdictOnFreeze);
            if (reason.isPresent()) {
                return reason;
            }
            if (stuck.getAsBoolean()) {
                return Optional.of("it holds up the messages of all nodes");
            }
            if (!pause() && System.nanoTime() - aloneUntil >= 0 && healer.shouldYield()) {
                return Optional.of("the cluster was split and this node's half yields");
            }
        }
        return Optional.empty();
    }

    /** Returns whether something cut the pause short. */
    private boolean pause() {
        try {
            return wakeUp.tryAcquire(ROUND.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException interruption) {
            // Only closing ends this thread.
            return true;
        }
    }
}
