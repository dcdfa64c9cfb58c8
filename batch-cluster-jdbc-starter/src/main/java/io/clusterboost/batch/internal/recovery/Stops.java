package io.clusterboost.batch.internal.recovery;

import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.OwnerStore;
import io.clusterboost.jobs.internal.stop.LocalStops;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import java.util.Optional;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.item.ChunkOrientedTasklet;
import org.springframework.batch.core.step.tasklet.StoppableTasklet;
import org.springframework.batch.core.step.tasklet.TaskletStep;

/**
 * Stops owned jobs in two halves: any node stores the request, and the manager passes it to its steps. Spring Batch's
 * own stop would write final statuses and stale contexts from the wrong node while the steps still run.
 */
public record Stops(RepositoryAccess access, OwnerStore owners, LocalStops local) {

    /** Stores a stop for this execution or the one that resumed it; false if neither has an owner. */
    public boolean request(JobExecution execution) {
        return access.inTransaction(() -> {
            Optional<Long> currentId = owners.requestStop(Claim.keyOf(execution), execution.getId());
            currentId
                    .map(access.repository()::getJobExecution)
                    .filter(current -> current.isRunning() && !current.isStopping())
                    .ifPresent(current -> {
                        current.setStatus(BatchStatus.STOPPING);
                        access.repository().update(current);
                    });
            return currentId.isPresent();
        });
    }

    /** Leaves a tasklet that commits once to finish: it would count as stopped although its work is done, and be run again. */
    void signalResumable(JobExecution execution) {
        local.signalSteps(
                execution,
                (running, step) ->
                        !(step instanceof TaskletStep tasklet) || isStoppable(tasklet) || running.getCommitCount() > 1);
    }

    @SuppressWarnings("removal") // Jobs built the older way still hold this tasklet.
    private static boolean isStoppable(TaskletStep step) {
        return step.getTasklet() instanceof StoppableTasklet || step.getTasklet() instanceof ChunkOrientedTasklet<?>;
    }
}
