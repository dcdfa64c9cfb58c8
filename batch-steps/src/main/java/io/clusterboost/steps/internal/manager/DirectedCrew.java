package io.clusterboost.steps.internal.manager;

import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.WorkerId;
import io.clusterboost.steps.spi.Directive;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A crew as its manager knows it. Used by the manager's thread alone. */
final class DirectedCrew {

    private final String crewId;
    private final String nodeName;
    private final Crew crew;

    private CompletableFuture<Integer> reply = CompletableFuture.completedFuture(0);
    private @Nullable Directive sent;
    private int mostWorkers;
    private int workers;

    DirectedCrew(String crewId, String nodeName, Crew crew) {
        this.crewId = crewId;
        this.nodeName = nodeName;
        this.crew = crew;
    }

    String crewId() {
        return crewId;
    }

    String nodeName() {
        return nodeName;
    }

    Crew crew() {
        return crew;
    }

    /** The workers that the crew has been allowed. */
    int workers() {
        return workers;
    }

    /** Allows one more worker if the node would run it. */
    boolean grow() {
        if (reply.isDone() && !reply.isCompletedExceptionally()) {
            mostWorkers = Math.max(mostWorkers, reply.join());
        }
        if (workers >= mostWorkers) {
            return false;
        }
        workers++;
        return true;
    }

    void shrink() {
        workers--;
    }

    boolean holds(Partition partition) {
        WorkerId owner = partition.owner();
        return owner != null && partition.isHeldBy(owner) && owner.crew().equals(crewId);
    }

    /** Sends the directive if it has news, and never a second one while a slow node has yet to answer. */
    void direct(boolean limited, double rowsPerSecond, List<Integer> split, boolean partitionsWaiting) {
        Directive directive = new Directive(limited ? workers : Integer.MAX_VALUE, rowsPerSecond, split, false);
        boolean known = mostWorkers > 0 && directive.equals(sent) && !reply.isCompletedExceptionally();
        if (reply.isDone() && (!known || partitionsWaiting || !split.isEmpty())) {
            send(directive);
        }
    }

    /** Asks again until the crew has ended, as a directive can overtake the crew's start. */
    void stop() {
        if (reply.isDone() || !Directive.STOP.equals(sent)) {
            send(Directive.STOP);
        }
    }

    private void send(Directive directive) {
        sent = directive;
        reply = crew.direct(directive);
    }
}
