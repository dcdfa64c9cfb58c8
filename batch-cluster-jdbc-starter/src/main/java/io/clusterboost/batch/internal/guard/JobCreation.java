package io.clusterboost.batch.internal.guard;

import io.clusterboost.batch.internal.ownership.ChildJobs;
import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.jobs.internal.launch.Creation;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import java.util.Optional;
import java.util.stream.Collectors;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.launch.JobRestartException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;

/** A {@link Creation} on behalf of an owner, which records the execution in the owner's row. */
final class JobCreation extends FencedWrite {

    private final Claim claim;
    private final Ownership ownership;
    private final boolean resumed;
    private final Creation creation;

    JobCreation(Claim claim, Ownership ownership, RepositoryAccess access, boolean resumed) {
        super(claim, ownership.store(), access);
        this.claim = claim;
        this.ownership = ownership;
        this.resumed = resumed;
        this.creation =
                new Creation((last, bare) -> claim.earlierSteps(bare.getJobExecutions(last.getJobInstance()).stream()
                        .flatMap(earlier -> earlier.getStepExecutions().stream())
                        .collect(Collectors.toMap(StepExecution::getStepName, StepExecution::getId, Math::max))));
    }

    @Override
    @Nullable
    Object write(MethodInvocation invocation, JobRepository bare, boolean again) throws Throwable {
        Optional<JobExecution> stored = creation.stored(bare);
        if (stored.isPresent()) {
            return stored.get();
        }
        if (resumed && ownership.store().isStopWanted(claim)) {
            throw new JobRestartException("an operator stopped it");
        }
        JobExecution created = creation.write(invocation, bare);
        ownership
                .store()
                .began(
                        claim,
                        created,
                        ownership.nodeName(),
                        resumed,
                        ChildJobs.launchingStep().isPresent());
        return created;
    }
}
