package io.clusterboost.batch.internal.ownership;

import java.util.Objects;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInterruptedException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;

/** Corrects the status that Spring Batch is about to store, where the cluster knows better why something ended. */
public final class Endings {

    private Endings() {}

    /**
     * A step whose commit is in doubt calls itself UNKNOWN, which nobody can restart, so it fails instead. Where its
     * record commits with its chunks, the record is the truth. Elsewhere the step's own state, which was rolled back, is
     * kept, and at worst repeats that chunk.
     */
    public static void settleUnknown(StepExecution step, Claim claim, JobRepository repository) {
        String cause = step.getExitStatus().getExitDescription();
        StepExecution stored = Objects.requireNonNull(repository.getStepExecution(step.getId()));
        if (claim.stepsSavedWithTheirWork().contains(step.getId())) {
            Snapshots.copy(stored, step);
        }
        step.setVersion(Objects.requireNonNull(stored.getVersion()));
        Casualty.mark(step, BatchStatus.FAILED, "the step's last commit is in doubt. " + cause);
    }

    /** A job saves its context after each step, which is the moment to hand it over without cutting a step short. */
    public static void stopBetweenSteps(JobExecution job, Claim claim) {
        boolean stepsSucceeded =
                job.getStepExecutions().stream().allMatch(step -> step.getStatus() == BatchStatus.COMPLETED);
        if (claim.intent() == Intent.PASS && stepsSucceeded && job.isRunning()) {
            job.setStatus(BatchStatus.STOPPING);
        }
    }

    public static void settle(JobExecution job, Claim claim) {
        if (job.getEndTime() == null) {
            return;
        }

        boolean reachedItsEnd = job.getStartTime() != null
                && job.getFailureExceptions().stream().noneMatch(JobInterruptedException.class::isInstance);
        if (claim.intent() == Intent.PASS && reachedItsEnd) {
            if (job.getStatus() == BatchStatus.STOPPING) {
                // There was no next step to hand over.
                job.setStatus(BatchStatus.COMPLETED);
            } else if (job.getStatus() == BatchStatus.STOPPED) {
                // The job's own flow stops here, and waits for an operator.
                claim.intend(Intent.STOP);
            }
        }
    }
}
