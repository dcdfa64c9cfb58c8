package io.clusterboost.batch.internal.work;

import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.internal.manager.NodeRefusals;
import io.clusterboost.steps.spi.Directive;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

/** The nodes, this one included, as places to run the partitions of one stock step. For the manager's thread alone. */
final class StockNodes {

    /** A partition on its way. The stop is sent again for as long as it runs. */
    record Started(CompletableFuture<Outcome> outcome, Runnable stop) {}

    private static final Directive GO_ON = new Directive(1, 0, List.of(), false);

    private final Transport transport;
    private final StockHost local;
    private final Nodes.Peer self;
    private final SimpleAsyncTaskExecutor localThreads = new SimpleAsyncTaskExecutor("batch-partition-");
    private final Map<Nodes.Peer, CompletableFuture<Integer>> slots = new HashMap<>();
    private final NodeRefusals refusals;

    StockNodes(ClusterNodes nodes, StockHost local, NodeRefusals refusals) {
        this.refusals = refusals;
        this.transport = nodes.transport();
        this.local = local;
        this.self = new Nodes.Peer(NodeRefusals.LOCAL, nodes.localName());
        localThreads.setDaemon(true);
    }

    /** The least busy node with a free slot. */
    Optional<Nodes.Peer> freeNode(ToLongFunction<Nodes.Peer> busy) {
        return Stream.concat(transport.peers().stream(), Stream.of(self))
                .filter(node -> refusals.mayAsk(node.id()) && busy.applyAsLong(node) < slotsOf(node))
                .min(Comparator.comparingLong(busy));
    }

    boolean isPresent(Nodes.Peer node) {
        return node.equals(self) || transport.peers().contains(node);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A stop shows in the outcome.
    Started start(Nodes.Peer node, Work.StockPartition work, StepExecution partition) {
        if (node.equals(self)) {
            return new Started(
                    localThreads.submitCompletable(() -> local.execute(work, partition)),
                    () -> local.stop(partition.getId()));
        }
        Crew crew = transport.start(node, work);
        if (slotsOf(node) == 1) {
            slots.put(node, crew.direct(GO_ON));
        }
        return new Started(crew.outcome(), () -> crew.direct(Directive.STOP));
    }

    /** One until the node has said. */
    private int slotsOf(Nodes.Peer node) {
        if (node.equals(self)) {
            return local.slots();
        }
        CompletableFuture<Integer> answer = slots.get(node);
        return answer != null && answer.isDone() && !answer.isCompletedExceptionally() ? Math.max(1, answer.join()) : 1;
    }
}
