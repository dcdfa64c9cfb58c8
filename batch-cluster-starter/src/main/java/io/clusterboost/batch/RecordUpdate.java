package io.clusterboost.batch;

import java.util.Objects;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;

/** Updates an execution or its context, which is safe to repeat once a step's version is set right. */
final class RecordUpdate extends FencedWrite {

    RecordUpdate(Claim claim, OwnerStore owners, RepositoryAccess access) {
        super(claim, owners, access);
    }

    @Override
    @Nullable
    Object write(MethodInvocation invocation, JobRepository bare, boolean again) throws Throwable {
        if (again && invocation.getArguments()[0] instanceof StepExecution step) {
            StepExecution stored = Objects.requireNonNull(bare.getStepExecution(step.getId()));
            step.setVersion(Objects.requireNonNull(stored.getVersion()));
        }
        return invocation.proceed();
    }
}
