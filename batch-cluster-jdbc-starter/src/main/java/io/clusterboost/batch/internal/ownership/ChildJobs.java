package io.clusterboost.batch.internal.ownership;

import io.clusterboost.jdbc.internal.batch.BatchInternals.PrivateField;
import java.util.Optional;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.scope.context.StepContext;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.job.JobStep;

/**
 * Links a {@link JobStep} to the job instance that it launches. The step itself stores the child's parameters only when
 * it ends, which is too late for a node that dies.
 */
public final class ChildJobs {

    private static final String CHILD = "clusterboost.child";

    private ChildJobs() {}

    /** The step on this thread, if it is one that launches a job. */
    public static Optional<StepExecution> launchingStep() {
        return Optional.ofNullable(StepSynchronizationManager.getContext())
                .map(StepContext::getStepExecution)
                .filter(step -> step.getExecutionContext().containsKey(parametersKey()));
    }

    /**
     * Stores the link before the launch, and returns the child if an earlier execution of the step has completed it.
     * There is no link to a child whose instance the parameters do not name, or that someone else has completed.
     */
    public static Optional<JobExecution> link(
            StepExecution step, Job child, JobParameters parameters, JobRepository repository) {
        Optional<JobExecution> completed = Optional.ofNullable(
                        repository.getLastJobExecution(child.getName(), parameters))
                .filter(last -> last.getStatus() == BatchStatus.COMPLETED);
        if (isLinked(step)) {
            return completed;
        }
        if (completed.isEmpty() && child.getJobParametersIncrementer() == null) {
            step.getExecutionContext().putString(CHILD, child.getName());
            repository.updateExecutionContext(step);
        }
        return Optional.empty();
    }

    public static boolean isLinked(StepExecution step) {
        return step.getExecutionContext().containsKey(CHILD);
    }

    /** The latest execution of the step's child, if it has launched one. */
    public static Optional<JobExecution> of(StepExecution step, JobRepository repository) {
        return isLinked(step) && step.getExecutionContext().get(parametersKey()) instanceof JobParameters parameters
                ? Optional.ofNullable(repository.getLastJobExecution(
                        step.getExecutionContext().getString(CHILD), parameters))
                : Optional.empty();
    }

    private static String parametersKey() {
        return String.valueOf(PrivateField.JOB_STEP_KEY.in(JobStep.class));
    }
}
