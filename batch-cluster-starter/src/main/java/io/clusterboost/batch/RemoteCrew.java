package io.clusterboost.batch;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterGroup;
import io.clusterboost.steps.spi.Crew;
import io.clusterboost.steps.spi.Directive;
import io.clusterboost.steps.spi.Outcome;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;

/** A crew on another node: one long call that lasts as long as the crew, and a short one for each directive. */
final class RemoteCrew implements Crew {

    private final Cluster cluster;
    private final ClusterGroup node;
    private final String crewId;
    private final CompletableFuture<Collection<Reply>> call;
    private final CompletableFuture<Outcome> outcome;

    RemoteCrew(Cluster cluster, String nodeId, CrewTask.Request request) {
        this.cluster = cluster;
        this.node = ClusterGroup.of(nodeId);
        this.crewId = request.assignment().crewId();
        this.call = cluster.runBeanAsync(node, CrewTask.class, request);
        this.outcome = Reply.outcomeOf(call);
    }

    @Override
    public CompletableFuture<Integer> direct(Directive directive) {
        return cluster.runBeanAsync(node, DirectiveTask.class, new DirectiveTask.Request(crewId, directive))
                .thenApply(slots -> slots.iterator().next());
    }

    @Override
    public CompletableFuture<Outcome> outcome() {
        return outcome;
    }

    @Override
    public void abandon() {
        call.cancel(true);
    }
}
