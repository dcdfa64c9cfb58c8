package io.clusterboost.batch.internal.guard;

import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.Endings;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.jdbc.internal.batch.BatchInternals.PrivateField;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import java.util.Objects;
import java.util.stream.Collectors;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobExecutionAlreadyRunningException;
import org.springframework.batch.core.launch.JobInstanceAlreadyCompleteException;
import org.springframework.batch.core.launch.JobRestartException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.scope.context.StepContext;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.job.JobStep;

/**
 * Creates one job execution, however often it is tried. The launcher made its checks before the instance was claimed,
 * so they are made again here.
 */
final class JobCreation extends FencedWrite {

    private final Claim claim;
    private final Ownership ownership;
    private final boolean resumed;
    private @Nullable JobExecution created;

    JobCreation(Claim claim, Ownership ownership, RepositoryAccess access, boolean resumed) {
        super(claim, ownership.store(), access);
        this.claim = claim;
        this.ownership = ownership;
        this.resumed = resumed;
    }

    static JobExecutionAlreadyRunningException alreadyRunning(String jobName) {
        return new JobExecutionAlreadyRunningException(
                "Another launch of this instance of job '" + jobName + "' came first");
    }

    @Override
    @Nullable
    Object write(MethodInvocation invocation, JobRepository bare, boolean again) throws Throwable {
        if (created != null && bare.getJobExecution(created.getId()) != null) {
            return created;
        }
        if (resumed && ownership.store().isStopWanted(claim)) {
            throw new JobRestartException("an operator stopped it");
        }
        @Nullable Object[] arguments = invocation.getArguments();
        JobInstance instance = arguments[0] instanceof JobInstance given
                ? given
                : bare.getJobInstance(claim.jobName(), (JobParameters) Objects.requireNonNull(arguments[1]));
        JobExecution last = instance == null ? null : bare.getLastJobExecution(instance);
        if (last != null) {
            if (Endings.isFinal(last.getStatus())) {
                throw new JobInstanceAlreadyCompleteException(
                        "This instance of job '" + claim.jobName() + "' is already " + last.getStatus());
            }
            if (last.isRunning() || !(arguments[0] instanceof JobInstance)) {
                throw alreadyRunning(claim.jobName());
            }
            claim.earlierSteps(bare.getJobExecutions(last.getJobInstance()).stream()
                    .flatMap(earlier -> earlier.getStepExecutions().stream())
                    .collect(Collectors.toMap(StepExecution::getStepName, StepExecution::getId, Math::max)));
        }
        created = (JobExecution) Objects.requireNonNull(invocation.proceed());
        ownership.store().began(claim, created, ownership.nodeName(), resumed, isInJobStep());
        return created;
    }

    private static boolean isInJobStep() {
        StepContext step = StepSynchronizationManager.getContext();
        return step != null
                && step.getStepExecution()
                        .getExecutionContext()
                        .containsKey(String.valueOf(PrivateField.JOB_STEP_KEY.in(JobStep.class)));
    }
}
