package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.internal.api.StepHistory.Metric;
import io.clusterboost.admin.internal.secrets.FailureReasons;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobInterruptedException;

/** Gives stored records our own shapes, which add what JBeret's lack: above all why an execution failed. */
record DetailViews(JBeretViews plain) {

    record Summary(
            long executionId,
            long jobInstanceId,
            String jobName,
            BatchStatus batchStatus,
            @Nullable String exitStatus,
            long createTime,
            @Nullable Long startTime,
            @Nullable Long endTime,
            Map<String, String> jobParameters,
            @Nullable String reason) {}

    /** @param stepCount of the execution, which may have more steps than one reply holds */
    record Detail(
            Summary execution,
            @Nullable Long previousExecutionId,
            long latestExecutionId,
            Map<String, String> parameterTypes,
            List<String> identifyingParameters,
            @Nullable String trace,
            long stepCount,
            List<StepDetail> steps) {}

    record StepDetail(
            long stepExecutionId,
            String stepName,
            BatchStatus batchStatus,
            @Nullable String exitStatus,
            @Nullable Long startTime,
            @Nullable Long endTime,
            long readCount,
            long writeCount,
            long filterCount,
            long skipCount,
            long commitCount,
            long rollbackCount,
            @Nullable String reason,
            @Nullable String trace) {}

    Summary summary(Execution execution) {
        return new Summary(
                execution.id(),
                execution.instanceId(),
                execution.jobName(),
                execution.status(),
                plain.exitStatus(execution.status(), execution.exitCode(), execution),
                execution.createTime(),
                execution.startTime(),
                execution.endTime(),
                plain.secrets().show(execution.parameters()),
                reason(trace(execution.exitMessage(), execution)));
    }

    Detail detail(
            Execution execution,
            @Nullable Long previousExecutionId,
            long latestExecutionId,
            Map<String, String> parameterTypes,
            long stepCount,
            List<StepHistory.StoredStep> steps) {
        return new Detail(
                summary(execution),
                previousExecutionId,
                latestExecutionId,
                parameterTypes,
                execution.identifying().stream()
                        .filter(name -> !ReservedParameters.owns(name))
                        .sorted()
                        .toList(),
                trace(execution.exitMessage(), execution),
                stepCount,
                steps.stream().map(step -> detail(step, execution)).toList());
    }

    private StepDetail detail(StepHistory.StoredStep step, Execution execution) {
        String trace = trace(step.exitMessage(), execution);
        return new StepDetail(
                step.id(),
                step.name(),
                step.status(),
                plain.exitStatus(step.status(), step.exitCode(), execution),
                step.startTime(),
                step.endTime(),
                step.count(Metric.READ_COUNT),
                step.count(Metric.WRITE_COUNT),
                step.count(Metric.FILTER_COUNT),
                step.count(Metric.READ_SKIP_COUNT)
                        + step.count(Metric.PROCESS_SKIP_COUNT)
                        + step.count(Metric.WRITE_SKIP_COUNT),
                step.count(Metric.COMMIT_COUNT),
                step.count(Metric.ROLLBACK_COUNT),
                reason(trace),
                trace);
    }

    private @Nullable String trace(String exitMessage, Execution execution) {
        // All that Spring Batch records of a stop is this class's name.
        return exitMessage.isBlank() || exitMessage.equals(JobInterruptedException.class.getName())
                ? null
                : plain.secrets().mask(exitMessage, execution.parameters());
    }

    private static @Nullable String reason(@Nullable String trace) {
        return trace == null ? null : FailureReasons.reason(trace);
    }
}
