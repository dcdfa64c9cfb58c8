package io.clusterboost.admin.internal.api;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Gives stored records JBeret's shapes. Its client fails on a field or a status that it does not know. */
record JBeretViews(Secrets secrets, String basePath) {

    record JobView(String jobName, long numberOfJobInstances, long numberOfRunningJobExecutions) {}

    record ExecutionView(
            @Nullable Long startTime,
            @Nullable Long endTime,
            BatchStatus batchStatus,
            @Nullable String exitStatus,
            long executionId,
            String href,
            long createTime,
            long lastUpdatedTime,
            @Nullable Map<String, String> jobParameters,
            String jobName,
            long jobInstanceId) {}

    record StepView(
            @Nullable Long startTime,
            @Nullable Long endTime,
            BatchStatus batchStatus,
            @Nullable String exitStatus,
            long stepExecutionId,
            String stepName,
            List<MetricView> metrics) {}

    record MetricView(StepHistory.Metric type, long value) {}

    ExecutionView of(Execution execution) {
        return of(List.of(execution)).get(0);
    }

    /** Call on the request's thread. */
    List<ExecutionView> of(List<Execution> executions) {
        String address = ServletUriComponentsBuilder.fromCurrentServletMapping().build() + basePath + "/jobexecutions/";
        return executions.stream().map(execution -> of(execution, address)).toList();
    }

    StepView of(StepHistory.StoredStep step, Execution execution) {
        return new StepView(
                step.startTime(),
                step.endTime(),
                known(step.status()),
                exitStatus(step.status(), step.exitCode(), execution),
                step.id(),
                step.name(),
                Arrays.stream(StepHistory.Metric.values())
                        .map(metric -> new MetricView(metric, step.count(metric)))
                        .toList());
    }

    /** Null while it runs, where Spring Batch has a placeholder. */
    @Nullable
    String exitStatus(BatchStatus status, String exitCode, Execution execution) {
        return status.isRunning() ? null : secrets.mask(exitCode, execution.parameters());
    }

    private ExecutionView of(Execution execution, String address) {
        Map<String, String> parameters = secrets.show(execution.parameters());
        return new ExecutionView(
                execution.startTime(),
                execution.endTime(),
                known(execution.status()),
                exitStatus(execution.status(), execution.exitCode(), execution),
                execution.id(),
                address + execution.id(),
                execution.createTime(),
                execution.lastUpdated(),
                parameters.isEmpty() ? null : parameters,
                execution.jobName(),
                execution.instanceId());
    }

    private static BatchStatus known(BatchStatus status) {
        return status == BatchStatus.UNKNOWN ? BatchStatus.FAILED : status;
    }
}
