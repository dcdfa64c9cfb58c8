package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.ClusterRejoinedEvent;
import io.clusterboost.ignite.IgniteHolder;
import io.clusterboost.ignite.internal.members.ClusterEvents;
import io.clusterboost.ignite.internal.members.Topology;
import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.threads.Loop;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.ignite.Ignite;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/** Runs the {@link IgniteSupervisor} on a thread of its own, and hands out whichever Ignite it has started last. */
public final class IgniteNode implements IgniteHolder, IgniteSupervisor.Listener, AutoCloseable {

    private final IgniteSupervisor supervisor;
    private final IgniteSettings settings;
    private final Topology topology;
    private final ClusterEvents events;
    private final Duration startupTimeout;
    private final Thread thread = Loop.daemons("cluster-node").newThread(this::supervise);
    private final List<Consumer<Ignite>> startListeners = new CopyOnWriteArrayList<>();
    private final List<Consumer<Ignite>> discardListeners = new CopyOnWriteArrayList<>();
    private final AtomicLong rejoins = new AtomicLong();
    private volatile CompletableFuture<Ignite> current = new CompletableFuture<>();

    public IgniteNode(
            IgniteSupervisor supervisor,
            IgniteSettings settings,
            Topology topology,
            ClusterEvents events,
            Duration startupTimeout) {
        this.supervisor = supervisor;
        this.settings = settings;
        this.topology = topology;
        this.events = events;
        this.startupTimeout = Collections.max(List.of(startupTimeout, IgniteSupervisor.START_PATIENCE));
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
            throw supervisor.isClosed()
                    ? new IllegalStateException("This node has shut down", cause)
                    : settings.explain(failure);
        } catch (TimeoutException late) {
            throw new SetupException(
                    "Ignite did not start within " + startupTimeout.toMillis() + " ms.",
                    "Check that the nodes reach each other's discovery and communication ports, or raise cluster.startup-timeout.");
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for Ignite", interruption);
        }
    }

    public boolean isRunning(Ignite ignite) {
        Ignite running = topology.view().ignite();
        return running != null && running.name().equals(ignite.name());
    }

    public long rejoins() {
        return rejoins.get();
    }

    /** Calls the listener with the running Ignite, if there is one, and with each later one. It may see one twice. */
    public void onStart(Consumer<Ignite> listener) {
        startListeners.add(listener);
        Optional.ofNullable(topology.view().ignite()).ifPresent(listener);
    }

    /** Calls the listener with each Ignite that is about to be replaced, while it still holds its entries. */
    public void onDiscard(Consumer<Ignite> listener) {
        discardListeners.add(listener);
    }

    @Override
    public void discarding(Ignite ignite) {
        discardListeners.forEach(listener -> listener.accept(ignite));
    }

    @Override
    public void started(Ignite ignite, @Nullable String restartReason) {
        topology.attach(ignite);
        startListeners.forEach(listener -> listener.accept(ignite));
        current.complete(ignite);
        if (restartReason != null) {
            rejoins.incrementAndGet();
            events.publish(new ClusterRejoinedEvent(restartReason));
        }
    }

    @Override
    public void stopping() {
        if (current.isDone()) {
            current = new CompletableFuture<>();
        }
        topology.detach();
    }

    @Override
    public void close() {
        supervisor.close();
        try {
            thread.join(IgniteSupervisor.JOIN_PATIENCE
                    .plus(IgniteRun.HANDOVER_PATIENCE)
                    .toMillis());
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }

    private void supervise() {
        try {
            supervisor.supervise(this);
            current.completeExceptionally(new IllegalStateException("The application context is closed"));
        } catch (RuntimeException | Error failure) {
            current.completeExceptionally(failure);
        }
    }
}
