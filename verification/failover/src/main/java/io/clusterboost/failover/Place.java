package io.clusterboost.failover;

import io.clusterboost.test.Node;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One of the soak's machines: a namespace, its node, and the fault that it is under. An ended node is replaced. */
final class Place {

    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(60);

    private record Pending(Instant due, Runnable action) {}

    private final int number;
    private final Namespaces namespaces;
    private final Crowd crowd;
    private Node node;
    private boolean ready;
    private boolean ending;
    private @Nullable Pending pending;

    Place(int number, Namespaces namespaces, Crowd crowd) {
        this.number = number;
        this.namespaces = namespaces;
        this.crowd = crowd;
        this.node = startNode();
    }

    private Node startNode() {
        return crowd.nodes().start(namespaces.inside(number, crowd.application()));
    }

    Node node() {
        return node;
    }

    boolean isWell() {
        return ready && !ending && pending == null;
    }

    void kill() {
        ending = true;
        node.kill();
    }

    void terminate() {
        ending = true;
        node.terminate();
        after(TIME_TO_EXIT, () -> {
            throw new IllegalStateException(node + " is stuck: it did not exit on SIGTERM");
        });
    }

    void freeze(Duration length) {
        node.freeze();
        after(length, node::thaw);
    }

    void cut(Namespaces.Link link, Duration length) {
        namespaces.set(number, link);
        after(length, () -> namespaces.set(number, Namespaces.Link.WHOLE));
    }

    private void after(Duration time, Runnable action) {
        pending = new Pending(Instant.now().plus(time), action);
    }

    /** Ends a fault whose time is up, and replaces a node that has ended. */
    void tend() {
        if (!node.isAlive()) {
            // A start may fail, as the database may be down. A node that has started must outlast every fault.
            if (ready && !ending) {
                throw new IllegalStateException(node + " ended by itself");
            }
            node = startNode();
            ready = false;
            ending = false;
            pending = null;
        }
        ready = ready || Crowd.isReady(node);
        Pending next = pending;
        if (next != null && next.due().isBefore(Instant.now())) {
            pending = null;
            next.action().run();
        }
    }
}
