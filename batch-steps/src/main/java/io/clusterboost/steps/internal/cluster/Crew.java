package io.clusterboost.steps.internal.cluster;

import io.clusterboost.steps.spi.Directive;
import java.util.concurrent.CompletableFuture;

/** The workers of one node on one step execution. No method blocks. */
public interface Crew {

    /** Delivers the directive, and answers with the most workers that the node would run, or 0 while the crew is not ready. */
    CompletableFuture<Integer> direct(Directive directive);

    /** Completes when every worker has ended, and fails if the node was lost. */
    CompletableFuture<Outcome> outcome();

    /** Gives up on a crew that does not stop: its workers are interrupted, if the node can be reached. */
    void abandon();
}
