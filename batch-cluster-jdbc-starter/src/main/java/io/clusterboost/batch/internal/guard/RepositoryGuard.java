package io.clusterboost.batch.internal.guard;

import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.Endings;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.batch.internal.recovery.Resumptions;
import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jobs.internal.launch.Creation;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import java.util.Objects;
import java.util.Optional;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.scope.context.JobContext;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;

/**
 * Stands before the job repository's transactions. It claims an instance as an execution is created, makes every write
 * for that execution depend on the claim, drops the claim when the job's thread ends, and waits out outages.
 */
final class RepositoryGuard implements MethodInterceptor {

    private final Ownership ownership;
    private final RepositoryAccess access;
    private final Resumptions resumptions;

    RepositoryGuard(Ownership ownership, RepositoryAccess access, Resumptions resumptions) {
        this.ownership = ownership;
        this.access = access;
        this.resumptions = resumptions;
    }

    @Override
    public @Nullable Object invoke(MethodInvocation plain) throws Throwable {
        ProxyMethodInvocation invocation = (ProxyMethodInvocation) plain;
        String method = invocation.getMethod().getName();
        @Nullable Object[] arguments = invocation.getArguments();
        return switch (method) {
            case "createJobExecution" -> createJob(invocation);
            case "createStepExecution" -> createStep(invocation, (JobExecution) Objects.requireNonNull(arguments[1]));
            case "update", "updateExecutionContext" -> update(invocation, Objects.requireNonNull(arguments[0]));
            case "getLastStepExecution" ->
                lastStep(invocation, (JobInstance) Objects.requireNonNull(arguments[0]), String.valueOf(arguments[1]));
            case "deleteJobExecution" -> {
                invocation.proceed();
                ownership
                        .claimOn((JobExecution) Objects.requireNonNull(arguments[0]))
                        .ifPresent(ownership::forget);
                yield null;
            }
            default ->
                method.startsWith("create") || method.startsWith("delete")
                        ? invocation.proceed()
                        : patiently(invocation);
        };
    }

    private JobExecution createJob(ProxyMethodInvocation invocation) throws Throwable {
        @Nullable Object[] arguments = invocation.getArguments();
        String jobName =
                arguments[0] instanceof JobInstance instance ? instance.getJobName() : String.valueOf(arguments[0]);
        String key = Claim.keyOf(jobName, (JobParameters) Objects.requireNonNull(arguments[1]));
        Optional<Resumptions.Pending> resumption = resumptions.take(key);
        Claim claim = resumption
                .map(Resumptions.Pending::claim)
                .or(() -> ownership.acquire(key, jobName))
                .orElseThrow(() -> Creation.lostRace(jobName));
        new JobCreation(claim, ownership, access, resumption.isPresent()).attachTo(invocation);
        JobExecution execution;
        try {
            execution = (JobExecution) Objects.requireNonNull(patiently(invocation));
        } catch (RuntimeException | Error failure) {
            if (resumption.isEmpty()) {
                // If the execution may exist after all, recovery has to close it.
                if (SqlErrors.isTransient(failure)) {
                    ownership.forget(claim);
                } else {
                    ownership.drop(claim);
                }
            }
            throw failure;
        }
        claim.runs(execution);
        ownership.cover(execution, claim);
        resumption.ifPresent(pending -> pending.onCreated().accept(execution));
        return execution;
    }

    private @Nullable Object createStep(ProxyMethodInvocation invocation, JobExecution job) throws Throwable {
        Optional<Claim> claim = ownership.claimOn(job);
        if (claim.isEmpty()) {
            return invocation.proceed();
        }
        StepCreation creation = new StepCreation(job, claim.get(), ownership.store(), access);
        creation.attachTo(invocation);
        patiently(invocation);
        return creation.addToJob();
    }

    private @Nullable Object update(ProxyMethodInvocation invocation, Object record) throws Throwable {
        JobExecution job = record instanceof StepExecution step ? step.getJobExecution() : (JobExecution) record;
        Claim claim = ownership.claimOn(job).orElse(null);
        if (claim == null) {
            return invocation.proceed();
        }
        new RecordUpdate(claim, ownership.store(), access).attachTo(invocation);
        if (record instanceof StepExecution step) {
            return updateStep(invocation, step, claim);
        }
        if (claim.running() != null) {
            if (invocation.getMethod().getName().equals("update")) {
                return updateStatus(invocation, job, claim);
            }
            Endings.stopBetweenSteps(job, claim);
        }
        return patiently(invocation);
    }

    /** A stock step's counts are written before its chunk commits, which keeps a node that has lost the job from that. */
    private @Nullable Object updateStep(ProxyMethodInvocation invocation, StepExecution step, Claim claim)
            throws Throwable {
        if (step.getStatus() == BatchStatus.UNKNOWN) {
            Endings.settleUnknown(step, claim, access.repository());
        }
        if (access.sharesTransaction()) {
            claim.stepsSavedWithTheirWork().add(step.getId());
        }
        return patiently(invocation);
    }

    /** Spring Batch orders by the creating node's local time, so a skewed clock would have a finished step run again. */
    private @Nullable Object lastStep(ProxyMethodInvocation invocation, JobInstance instance, String stepName)
            throws Throwable {
        StepExecution byTime = (StepExecution) patiently(invocation);
        Optional<Long> byId = ownership.claims().stream()
                .flatMap(claim -> claim.lastStepId(instance, stepName).stream())
                .findFirst();
        return byTime == null || byId.isEmpty() || byId.get() == byTime.getId()
                ? byTime
                : access.repository().getStepExecution(byId.get());
    }

    private @Nullable Object updateStatus(ProxyMethodInvocation invocation, JobExecution job, Claim claim)
            throws Throwable {
        JobContext scope = JobSynchronizationManager.getContext();
        if (scope != null && scope.getJobExecution().equals(job) && claim.arrangeEnd()) {
            // The job's scope closes after its last listener and its last write.
            scope.registerDestructionCallback(Claim.class.getName(), () -> ownership.drop(claim));
        }
        Endings.settle(job, claim);
        claim.recordsInDoubt(true);
        if (claim.isLeftToRecovery()
                || job.getStepExecutions().stream().anyMatch(step -> step.getStatus() == BatchStatus.UNKNOWN)) {
            // A step could not be saved at all. Recovery closes it together with the job.
            return null;
        }
        try {
            patiently(invocation);
            claim.recordsInDoubt(false);
            return null;
        } finally {
            boolean endedWithoutRunning = !job.isRunning() && claim.arrangeEnd();
            if (endedWithoutRunning) {
                ownership.drop(claim);
            }
        }
    }

    /** Within the caller's transaction there is nothing to try again: the whole transaction is lost. */
    private @Nullable Object patiently(ProxyMethodInvocation invocation) throws Throwable {
        boolean ownTransaction = !access.isBound();
        Backoff backoff = new Backoff(access.patience());
        while (true) {
            try {
                return invocation.invocableClone().proceed();
            } catch (RuntimeException failure) {
                if (!ownTransaction || !backoff.pauseAfter(failure)) {
                    throw failure;
                }
            }
        }
    }
}
