package io.clusterboost.metrics;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;

/**
 * One step's share of a {@link JobReport}. A partitioned step and its workers are one step here.
 *
 * @param rowsByNode rows read by each node; empty unless this is a parallel step
 * @param rowsByPartition rows read in each partition; empty unless the step has partitions
 * @param totals the named counts and sums of a parallel step, over all its executions
 * @param notes what a parallel step has to tell, by subject, such as why it kept the source's order
 * @param stages empty unless this is a parallel step with more than an ordinary processor
 * @param fenced whether a parallel step writes each row once, whatever fails; null for any other step
 */
public record StepReport(
        String name,
        BatchStatus status,
        long durationMillis,
        long records,
        long written,
        long rejects,
        Map<String, Long> rowsByNode,
        Map<String, Long> rowsByPartition,
        Map<String, BigDecimal> totals,
        Map<String, String> notes,
        List<StageReport> stages,
        @Nullable Boolean fenced) {}
