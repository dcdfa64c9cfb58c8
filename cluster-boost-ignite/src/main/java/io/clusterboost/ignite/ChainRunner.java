package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.members.CoveringNodes;
import io.clusterboost.ignite.internal.tasks.TaskRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the steps between two barriers of a chain. */
final class ChainRunner {

    /** What the remaining nodes have at a barrier, and the group that this run of the chain started with. */
    record Values(ClusterGroup start, List<? extends ChainResult<?>> byNode) {

        Values with(List<? extends ChainResult<?>> next) {
            return new Values(start, next);
        }
    }

    private ChainRunner() {}

    /** Sends each node its own input and no other. */
    static List<ChainResult<@Nullable Object>> send(Chain chain, List<Class<?>> beans, Values inputs) {
        List<ClusterFuture<@Nullable Object>> calls = new ArrayList<>();
        Map<String, @Nullable Object> results = new LinkedHashMap<>();
        List<ClusterTaskException> failures = new ArrayList<>();
        try {
            for (ChainResult<?> input : inputs.byNode()) {
                calls.add(chain.cluster()
                        .call(
                                CoveringNodes.oneOf(inputs.start(), input.nodeId()),
                                TaskRequest.Kind.TASK,
                                beans,
                                input.result()));
            }
            for (ClusterFuture<@Nullable Object> call : calls) {
                try {
                    results.putAll(call.results().byNode());
                } catch (ClusterTaskException failure) {
                    failures.add(failure);
                }
            }
        } finally {
            calls.forEach(call -> call.cancel(true));
        }
        if (!failures.isEmpty()) {
            throw ClusterTaskException.joining(
                    "The chain of " + beans.stream().map(Class::getName).collect(Collectors.joining(", ")),
                    failures,
                    results);
        }
        return results.entrySet().stream()
                .map(result -> new ChainResult<@Nullable Object>(result.getKey(), result.getValue()))
                .toList();
    }
}
