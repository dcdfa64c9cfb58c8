package io.clusterboost.metrics;

import io.clusterboost.metrics.internal.report.ReportJson;
import io.clusterboost.metrics.internal.report.ReportText;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;

/**
 * What one job execution did. Its counts are of this execution alone. A parallel step keeps its pages, nodes, partitions
 * and time with its checkpoints, so after a restart those cover the earlier executions too.
 *
 * @param endTime null while the job runs
 * @param records how many were read
 * @param rejects how many were set aside or skipped
 * @param earlierRecords how many the earlier executions of a resumed parallel step have counted
 * @param pages the fetches of our readers
 * @param chunks the transactions of the steps whose reader reports no pages
 * @param millisByPhase time in {@code read}, {@code process}, {@code write} and {@code commit}, and in
 *     waiting for a {@code call}, summed over all threads
 */
public record JobReport(
        String jobName,
        long executionId,
        BatchStatus status,
        String exitCode,
        LocalDateTime startTime,
        @Nullable LocalDateTime endTime,
        long durationMillis,
        long records,
        long written,
        long rejects,
        long earlierRecords,
        long takeovers,
        Timings pages,
        Timings chunks,
        List<StepReport> steps,
        Map<String, Long> millisByPhase) {

    public double recordsPerSecond() {
        return records * 1000.0 / Math.max(1, durationMillis);
    }

    /** The phase that took the most time, if any was measured. */
    public Optional<String> bottleneck() {
        return millisByPhase.entrySet().stream()
                .filter(phase -> phase.getValue() > 0)
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    /** Rows read by each node, over all parallel steps. */
    public Map<String, Long> rowsByNode() {
        Map<String, Long> rows = new TreeMap<>();
        steps.forEach(step -> step.rowsByNode().forEach((node, count) -> rows.merge(node, count, Long::sum)));
        return rows;
    }

    /** The report as it is logged. */
    public String toText() {
        return new ReportText(this).render();
    }

    public String toJson() {
        return ReportJson.render(this);
    }
}
