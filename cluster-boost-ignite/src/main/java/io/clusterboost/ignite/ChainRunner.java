package io.clusterboost.ignite;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the steps between two barriers of a chain. */
final class ChainRunner {

    private ChainRunner() {}

    /** Sends each node its own input and no other. */
    static List<ChainResult<@Nullable Object>> send(
            Chain chain, List<Class<?>> beans, List<? extends ChainResult<?>> inputs) {
        List<ClusterFuture<@Nullable Object>> calls = new ArrayList<>();
        Map<String, @Nullable Object> results = new LinkedHashMap<>();
        List<ClusterTaskException> failures = new ArrayList<>();
        try {
            for (ChainResult<?> input : inputs) {
                calls.add(chain.cluster()
                        .call(ClusterGroup.of(input.nodeId()), Request.Kind.TASK, beans, input.result()));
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
