package io.clusterboost.steps.internal.snapshot;

import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.report.RunRecord;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.job.flow.JobFlowExecutor;
import org.springframework.batch.core.step.StepExecution;

/** Says what a run has read from which point in time. */
record SnapshotReport(BoundStep<?, ?> step, StepExecution execution, SnapshotFacts facts) {

    void note() {
        new RunRecord(execution.getExecutionContext()).note("Snapshot", text());
    }

    /** Marks a copy that is no picture of one time. An exit code that the step has already is kept. */
    void conclude() {
        if (facts.points().size() > 1) {
            ExitStatus status = execution.getExitStatus();
            boolean free = status.getExitCode().equals(ExitStatus.EXECUTING.getExitCode()) && !isInFlow();
            execution.setExitStatus(
                    (free ? status.replaceExitCode(ParallelStep.ACROSS_SNAPSHOTS) : status).addExitDescription(text()));
        }
    }

    /** A flow fails its job on an exit code that it does not expect, and at every restart. Only the stack shows one. */
    private static boolean isInFlow() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(JobFlowExecutor.class.getName())));
    }

    private String text() {
        return facts.describe(step.source().describe());
    }
}
