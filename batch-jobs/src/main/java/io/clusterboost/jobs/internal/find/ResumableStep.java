package io.clusterboost.jobs.internal.find;

import org.springframework.batch.core.step.StepExecution;

/** A step that can tell whether it may go on after its process was lost. Any other step may not. */
public interface ResumableStep {

    /** Whether a restart of this execution, wherever it was cut short, does no work a second time. */
    boolean resumesSafely(StepExecution interrupted);
}
