package io.clusterboost.ignite;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs the steps between two barriers of a chain, back to back. Each step is audited, and this task is not. */
@Unaudited
record ChainRunner(TaskRunner runner) implements ClusterTask<ChainRunner.Segment, @Nullable Object> {

    record Segment(List<String> beans, @Nullable Object input) {}

    /** Sends each node its own input and no other. */
    static List<ChainResult<@Nullable Object>> send(
            Chain chain, List<String> beans, List<? extends ChainResult<?>> inputs) {
        List<ClusterFuture<@Nullable Object>> calls = new ArrayList<>();
        Map<String, @Nullable Object> results = new LinkedHashMap<>();
        List<ClusterTaskException> failures = new ArrayList<>();
        try {
            for (ChainResult<?> input : inputs) {
                calls.add(chain.cluster()
                        .runBeanAsync(
                                ClusterGroup.of(input.nodeId()),
                                ChainRunner.class,
                                new Segment(beans, input.result())));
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
            throw ClusterTaskException.joining("The chain of " + String.join(", ", beans), failures, results);
        }
        return results.entrySet().stream()
                .map(result -> new ChainResult<@Nullable Object>(result.getKey(), result.getValue()))
                .toList();
    }

    @Override
    @SuppressWarnings("NullAway") // It does not see that the type argument allows null.
    public @Nullable Object run(Segment segment) {
        Object value = segment.input();
        for (String bean : segment.beans()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("The chain was cancelled before " + bean);
            }
            value = runner.runBean(Request.Kind.TASK, bean, value);
        }
        return value;
    }
}
