package io.clusterboost.admin.internal.dashboard;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far a step execution has come. The OpenAPI description explains each field.
 *
 * @param asOf when the step last saved these figures, in epoch milliseconds like all times here
 */
record Progress(
        boolean parallel,
        long asOf,
        long rows,
        long earlierRows,
        long rejects,
        @Nullable Double fraction,
        @Nullable Double rowsPerSecond,
        @Nullable Long millisLeft,
        @Nullable Long snapshotAgeMillis,
        Map<String, Long> millisByPhase,
        List<Stage> stages,
        @Nullable Boolean fenced,
        Map<String, String> notes,
        Map<String, String> totals,
        List<Rate> rates,
        List<Span> spans,
        long spansLeftOut,
        List<String> managers,
        @Nullable Limits limits) {

    record Stage(String name, long millis, @Nullable Calls calls) {}

    record Calls(int inFlight, long made, long retries, long medianMicros, long p99Micros) {}

    record Rate(long start, long end, double rowsPerSecond) {}

    record Span(
            int partition,
            @Nullable Integer splitFrom,
            String node,
            long start,
            long end,
            long rows,
            String began,
            String ended) {}

    record Limits(
            @Nullable Double rowsPerSecond,
            @Nullable Integer maxPartitions,
            @Nullable Integer maxCalls,
            @Nullable Double callsPerSecond) {}
}
