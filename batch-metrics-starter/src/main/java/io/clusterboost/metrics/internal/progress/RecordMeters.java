package io.clusterboost.metrics.internal.progress;

import io.clusterboost.metrics.internal.report.StepGroup;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.step.StepExecution;

/** Counts one job execution's records in Micrometer, as its steps' own counts grow, and its end. Not thread-safe. */
final class RecordMeters {

    private static final Map<String, ToLongFunction<StepExecution>> OUTCOMES = Map.of(
            "read", StepExecution::getReadCount,
            "written", StepExecution::getWriteCount,
            "filtered", StepExecution::getFilterCount,
            "rejected", StepExecution::getSkipCount);

    private final String job;
    private final MeterRegistry registry;
    private final Map<Tags, Long> counted = new HashMap<>();

    RecordMeters(String job, MeterRegistry registry) {
        this.job = job;
        this.registry = registry;
    }

    void ended(BatchStatus status) {
        registry.counter("clusterboost.jobs", "job.name", job, "status", status.name())
                .increment();
    }

    void update(List<StepGroup> steps) {
        // A flow can run one step several times.
        Map<Tags, Long> totals = new HashMap<>();
        for (StepGroup step : steps) {
            OUTCOMES.forEach((outcome, counter) -> totals.merge(
                    Tags.of("job.name", job, "step", step.name(), "outcome", outcome), step.count(counter), Long::sum));
        }
        totals.forEach((tags, total) -> {
            long added = Math.max(0, total - counted.getOrDefault(tags, 0L));
            registry.counter("clusterboost.records", tags).increment((double) added);
            counted.merge(tags, added, Long::sum);
        });
    }
}
