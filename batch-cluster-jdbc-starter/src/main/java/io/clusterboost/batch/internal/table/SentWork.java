package io.clusterboost.batch.internal.table;

import io.clusterboost.batch.internal.work.Work;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.spi.Directive;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/** Work that this node has asked of another. The step's thread directs it, and the exchange's thread follows its row. */
final class SentWork implements Crew {

    private record Wanted(long revision, Directive directive) {}

    private final String id = UUID.randomUUID().toString();
    private final Nodes.Peer peer;
    private final Work work;
    private final Map<String, String> trace;
    private final Runnable wake;
    private final CompletableFuture<Integer> slots = new CompletableFuture<>();
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    private volatile Wanted wanted;
    private boolean offered;
    private boolean withdrawing;

    SentWork(Nodes.Peer peer, Work work, Map<String, String> trace, Runnable wake) {
        this.peer = peer;
        this.work = work;
        this.trace = trace;
        this.wake = wake;
        this.wanted = new Wanted(
                0,
                work instanceof Work.ParallelCrew crew
                        ? crew.assignment().directive()
                        : new Directive(1, 0, List.of(), false));
    }

    String id() {
        return id;
    }

    Nodes.Peer peer() {
        return peer;
    }

    /** Nothing follows a stop. A directive that the node has not read by the next is replaced by it. */
    @Override
    public synchronized CompletableFuture<Integer> direct(Directive directive) {
        if (!wanted.directive().stop()) {
            wanted = new Wanted(wanted.revision() + 1, directive);
            wake.run();
        }
        return slots;
    }

    @Override
    public CompletableFuture<Outcome> outcome() {
        return outcome;
    }

    /** The row is then deleted, which the node takes as the order to give up. */
    @Override
    public void abandon() {
        outcome.cancel(false);
        wake.run();
    }

    /**
     * Brings the row and this object into line.
     *
     * @param present whether the peer took work before the row was read, so that its last answer is in the row
     */
    void follow(@Nullable WorkRow row, boolean present, String localId, WorkTable table) {
        if (row == null) {
            followMissing(localId, table);
            return;
        }
        offered = true;
        Wanted now = wanted;
        if (row.slots() > 0) {
            slots.complete(row.slots());
        }
        if (row.outcome() != null) {
            outcome.complete(row.outcome());
        } else if (!row.taken() && (now.directive().stop() || !present)) {
            // So a short step never waits for an idle node's next look.
            withdrawing = true;
            if (table.withdraw(id)) {
                outcome.complete(new Outcome.Stopped());
            }
        } else if (!present) {
            lose();
        } else {
            withdrawing = false;
            if (row.revision() < now.revision()) {
                table.direct(id, now.revision(), now.directive());
            }
        }
    }

    void lose() {
        outcome.completeExceptionally(new IllegalStateException("Node " + peer.name() + " was lost"));
    }

    private void followMissing(String localId, WorkTable table) {
        if (withdrawing) {
            outcome.complete(new Outcome.Stopped());
        } else if (offered) {
            lose();
        } else {
            offer(localId, table);
        }
    }

    private void offer(String localId, WorkTable table) {
        try {
            table.offer(id, localId, peer.id(), work, trace, wanted.directive());
            offered = true;
        } catch (DataAccessException failure) {
            if (SqlErrors.isTransient(failure)) {
                throw failure;
            }
            outcome.complete(Outcome.Refused.by(failure));
        }
    }
}
