package io.clusterboost.batch.internal.guard;

import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.OwnerStore;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import java.util.Objects;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;

/** Creates one step execution, however often it is tried. */
final class StepCreation extends FencedWrite {

    private final JobExecution job;
    private @Nullable StepExecution created;

    StepCreation(JobExecution job, Claim claim, OwnerStore owners, RepositoryAccess access) {
        super(claim, owners, access);
        this.job = job;
    }

    @Override
    @Nullable
    Object write(MethodInvocation invocation, JobRepository bare, boolean again) throws Throwable {
        if (created != null && isStored(created, bare)) {
            return created;
        }
        // The repository adds the step to the job that it is given, where a try that rolls back would leave it.
        invocation.getArguments()[1] = new JobExecution(job.getId(), job.getJobInstance(), job.getJobParameters());
        created = (StepExecution) invocation.proceed();
        return created;
    }

    /** Call after the commit. */
    StepExecution addToJob() {
        StepExecution stored = Objects.requireNonNull(created);
        StepExecution step = new StepExecution(stored.getId(), stored.getStepName(), job);
        step.setVersion(Objects.requireNonNull(stored.getVersion()));
        step.setCreateTime(stored.getCreateTime());
        step.setExecutionContext(stored.getExecutionContext());
        job.addStepExecution(step);
        return step;
    }

    private boolean isStored(StepExecution step, JobRepository bare) {
        return Objects.requireNonNull(bare.getJobExecution(job.getId())).getStepExecutions().stream()
                .anyMatch(stored -> stored.getId() == step.getId());
    }
}
