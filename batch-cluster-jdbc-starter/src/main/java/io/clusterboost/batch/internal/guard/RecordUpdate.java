package io.clusterboost.batch.internal.guard;

import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.OwnerStore;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import java.util.Objects;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;

/** Updates an execution or its context, which is safe to repeat once a step's version is set right. */
final class RecordUpdate extends FencedWrite {

    private final Claim claim;

    RecordUpdate(Claim claim, OwnerStore owners, RepositoryAccess access) {
        super(claim, owners, access);
        this.claim = claim;
    }

    @Override
    @Nullable
    Object write(MethodInvocation invocation, JobRepository bare, boolean again) throws Throwable {
        if (!(invocation.getArguments()[0] instanceof StepExecution step)) {
            return invocation.proceed();
        }
        if (again) {
            StepExecution stored = Objects.requireNonNull(bare.getStepExecution(step.getId()));
            step.setVersion(Objects.requireNonNull(stored.getVersion()));
        }
        invocation.proceed();
        JobExecution job = step.getJobExecution();
        if (step.getStatus() == BatchStatus.COMPLETED
                && claim.running() != null
                && (again || job.getExecutionContext().isDirty())) {
            // A restart skips this step, so what it left for later steps must be stored with it.
            bare.updateExecutionContext(job);
        }
        return null;
    }
}
