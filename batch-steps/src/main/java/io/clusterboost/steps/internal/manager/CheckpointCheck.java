package io.clusterboost.steps.internal.manager;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.internal.launch.Restarts;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.mapping.ChangedRunException;
import io.clusterboost.steps.StepRuns;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.core.NestedExceptionUtils;

/** Refuses a restart whose parameters change an unfinished parallel step's terms, or lead it away from its checkpoints. */
public record CheckpointCheck(StepRuns runs, JobRepository repository, Secrets secrets) implements Restarts.Check {

    @Override
    public void verify(Job job, JobExecution last, JobParameters parameters) {
        // The latest execution may have ended before it came to the step that an earlier one began.
        Set<String> names = new LinkedHashSet<>();
        repository
                .getJobExecutions(last.getJobInstance())
                .forEach(execution -> execution.getStepExecutions().forEach(step -> names.add(step.getStepName())));
        for (String name : names) {
            StepExecution step = repository.getLastStepExecution(last.getJobInstance(), name);
            if (step == null || step.getStatus() == BatchStatus.COMPLETED) {
                continue;
            }
            if (lacksCheckpoints(step, parameters)) {
                throw new JobRefusedException(
                        Reason.NOT_RESTARTABLE,
                        ("Step '%s' has begun, and the target of this restart lacks its"
                                        + " checkpoints, so rows would be lost or written twice. Restart with the original"
                                        + " target, or start the job anew.")
                                .formatted(name));
            }
            refusal(step, parameters).ifPresent(refusal -> {
                throw new JobRefusedException(Reason.NOT_RESTARTABLE, String.valueOf(refusal.getMessage()));
            });
        }
    }

    /** A step may need what only its execution sets up, and that execution compares the terms in any case. */
    private Optional<ChangedRunException> refusal(StepExecution step, JobParameters parameters) {
        try {
            return runs.refusal(step, parameters);
        } catch (RuntimeException notYet) {
            return Optional.empty();
        }
    }

    private boolean lacksCheckpoints(StepExecution step, JobParameters parameters) {
        try {
            return runs.lacksCheckpoints(step, parameters);
        } catch (RuntimeException unreachable) {
            String cause =
                    NestedExceptionUtils.getMostSpecificCause(unreachable).toString();
            throw new JobRefusedException(
                    Reason.NOT_RESTARTABLE,
                    "Step '%s' has begun, and its checkpoints cannot be read from the target of this restart: %s"
                            .formatted(step.getStepName(), secrets.mask(cause, parameters)));
        }
    }
}
