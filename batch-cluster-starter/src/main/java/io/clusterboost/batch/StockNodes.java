package io.clusterboost.batch;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterGroup;
import io.clusterboost.steps.spi.Nodes;
import io.clusterboost.steps.spi.Outcome;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

/** The nodes, this one included, as places to run the partitions of one stock step. For the manager's thread alone. */
final class StockNodes {

    private final Cluster cluster;
    private final Nodes nodes;
    private final StockPartitions local;
    private final Nodes.Peer self;
    private final SimpleAsyncTaskExecutor localThreads = new SimpleAsyncTaskExecutor("batch-partition-");
    private final Map<String, CompletableFuture<Collection<Integer>>> slots = new HashMap<>();
    private final Map<Nodes.Peer, String> refusals = new LinkedHashMap<>();

    StockNodes(Cluster cluster, Nodes nodes, StockPartitions local) {
        this.cluster = cluster;
        this.nodes = nodes;
        this.local = local;
        this.self = new Nodes.Peer(nodes.localId(), nodes.localName());
        localThreads.setDaemon(true);
    }

    /** The least busy node with a free slot. */
    Optional<Nodes.Peer> freeNode(ToLongFunction<Nodes.Peer> busy) {
        return willing().stream()
                .filter(node -> busy.applyAsLong(node) < slotsOf(node))
                .min(Comparator.comparingLong(busy));
    }

    boolean isPresent(Nodes.Peer node) {
        return node.equals(self) || nodes.peers().contains(node);
    }

    void refused(Nodes.Peer node, String reason) {
        refusals.put(node, node.name() + ": " + reason);
    }

    /** The reasons, if every node has refused. */
    Optional<String> allRefusals() {
        return willing().isEmpty() ? Optional.of(String.join("; ", refusals.values())) : Optional.empty();
    }

    CompletableFuture<Outcome> start(Nodes.Peer node, StockPartitions.Request request, StepExecution partition) {
        return node.equals(self)
                ? localThreads.submitCompletable(() -> local.execute(request.terms(), partition))
                : Reply.outcomeOf(cluster.runBeanAsync(ClusterGroup.of(node.id()), StockPartitions.class, request));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Sent again for as long as the partition runs.
    void stop(Nodes.Peer node, long stepExecutionId) {
        if (node.equals(self)) {
            local.stop(stepExecutionId);
        } else {
            cluster.runBeanAsync(ClusterGroup.of(node.id()), StockPartitions.Control.class, List.of(stepExecutionId));
        }
    }

    private List<Nodes.Peer> willing() {
        List<Nodes.Peer> all = new ArrayList<>(nodes.peers());
        all.add(self);
        all.removeAll(refusals.keySet());
        return all;
    }

    /** One until the node has said. */
    private int slotsOf(Nodes.Peer node) {
        if (node.equals(self)) {
            return local.slots();
        }
        CompletableFuture<Collection<Integer>> answer = slots.computeIfAbsent(
                node.id(), id -> cluster.runBeanAsync(ClusterGroup.of(id), StockPartitions.Control.class, List.of()));
        return answer.isDone() && !answer.isCompletedExceptionally()
                ? answer.join().iterator().next()
                : 1;
    }
}
