package io.clusterboost.batch.internal.guard;

import io.clusterboost.batch.internal.ownership.ChildJobs;
import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.Intent;
import io.clusterboost.batch.internal.ownership.Owner;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.batch.internal.recovery.Resumptions;
import io.clusterboost.batch.internal.recovery.Stops;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.UnexpectedJobExecutionException;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobExecutionAlreadyRunningException;
import org.springframework.batch.core.launch.JobRestartException;
import org.springframework.util.ReflectionUtils;

/** Makes the application's {@code JobOperator} work from any node. */
record OperatorGuard(
        RepositoryAccess access, Ownership ownership, LaunchGate gate, Stops stops, Resumptions resumptions)
        implements MethodInterceptor {

    private static final Duration STOPPING_WAIT = Duration.ofSeconds(20);

    @Override
    public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
        try {
            return switch (invocation.getMethod().getName()) {
                case "start", "run", "restart" -> launch(invocation);
                case "stop" -> stop(invocation);
                case "abandon" -> abandon(invocation);
                case "recover" -> recover(invocation);
                default -> invocation.proceed();
            };
        } catch (UndeclaredThrowableException wrapped) {
            // The repository declares none of the exceptions that tell of a lost race.
            throw wrapped.getCause() instanceof JobExecutionException lost
                    ? declared(lost, invocation.getMethod())
                    : wrapped;
        } catch (JobExecutionException refusal) {
            throw declared(refusal, invocation.getMethod());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new UnexpectedJobExecutionException("Interrupted while waiting for the job instance", interrupted);
        }
    }

    private @Nullable Object launch(MethodInvocation invocation) throws Throwable {
        @Nullable Object[] arguments = invocation.getArguments();
        if (arguments[0] instanceof Job job && arguments[1] instanceof JobParameters parameters) {
            gate.await(Claim.keyOf(job.getName(), parameters), job.getName());
            Optional<JobExecution> completed = ChildJobs.launchingStep()
                    .flatMap(step -> ChildJobs.link(step, job, parameters, access.repository()));
            if (completed.isPresent()) {
                // The parent was lost between its child's end and its own step's.
                return completed.get();
            }
        } else if (!resumptions.isUnderWay()) {
            Optional<JobExecution> earlier = stored(invocation);
            if (earlier.isPresent()) {
                gate.await(
                        Claim.keyOf(earlier.get()),
                        earlier.get().getJobInstance().getJobName());
            }
        }
        return invocation.proceed();
    }

    private @Nullable Object stop(MethodInvocation invocation) throws Throwable {
        Optional<JobExecution> stored = stored(invocation);
        if (stored.isPresent() && mayGoOn(stored.get()) && stops.request(stored.get())) {
            return true;
        }
        return proceedWithStored(invocation);
    }

    /** Running, or ended only to be resumed. */
    private boolean mayGoOn(JobExecution execution) {
        return execution.isRunning()
                || ownership
                        .store()
                        .find(Claim.keyOf(execution))
                        .filter(owner -> owner.intent() == Intent.PASS || !isCurrent(owner, execution))
                        .isPresent();
    }

    /** A job that is still stopping ends first: it would take ABANDONED for its own status, and run on. */
    private @Nullable Object abandon(MethodInvocation invocation) throws Throwable {
        long deadline = System.nanoTime() + STOPPING_WAIT.toNanos();
        Optional<JobExecution> owned = owned(invocation);
        while (owned.filter(JobExecution::isStopping).isPresent()) {
            if (System.nanoTime() - deadline > 0) {
                throw new JobExecutionAlreadyRunningException(
                        "The execution is still stopping, and cannot be abandoned yet");
            }
            Thread.sleep(50);
            owned = owned(invocation);
        }
        owned.filter(execution -> execution.getStatus().isGreaterThan(BatchStatus.STOPPING))
                .ifPresent(stops::request);
        return proceedWithStored(invocation);
    }

    private Optional<JobExecution> owned(MethodInvocation invocation) {
        return stored(invocation).filter(execution -> currentOwner(execution).isPresent());
    }

    /** An operator's word that the manager is gone shuts that manager out first, in case it is not. */
    private @Nullable Object recover(MethodInvocation invocation) throws Throwable {
        Optional<Claim> claim = stored(invocation)
                .filter(JobExecution::isRunning)
                .flatMap(this::currentOwner)
                .flatMap(owner -> ownership.seize(owner, Duration.ZERO));
        try {
            Object recovered = proceedWithStored(invocation);
            claim.ifPresent(ownership.store()::delete);
            return recovered;
        } finally {
            claim.ifPresent(ownership::forget);
        }
    }

    /** The caller's copy may be stale, or be the very object that a manager on this node is using. */
    private @Nullable Object proceedWithStored(MethodInvocation invocation) throws Throwable {
        @Nullable Object[] arguments = invocation.getArguments();
        if (arguments[0] instanceof JobExecution given) {
            arguments[0] = stored(invocation).orElse(given);
        }
        return invocation.proceed();
    }

    private Optional<JobExecution> stored(MethodInvocation invocation) {
        Object argument = invocation.getArguments()[0];
        Object id = argument instanceof JobExecution given ? (Object) given.getId() : argument;
        return id instanceof Long number
                ? Optional.ofNullable(access.repository().getJobExecution(number))
                : Optional.empty();
    }

    private Optional<Owner> currentOwner(JobExecution execution) {
        return ownership.store().find(Claim.keyOf(execution)).filter(owner -> isCurrent(owner, execution));
    }

    private static boolean isCurrent(Owner owner, JobExecution execution) {
        return Objects.equals(owner.executionId(), execution.getId());
    }

    /** What the stock operator would throw from this method. */
    private static Exception declared(JobExecutionException refusal, Method method) {
        String message = String.valueOf(refusal.getMessage());
        if (ReflectionUtils.declaresException(method, refusal.getClass())) {
            return refusal;
        }
        return ReflectionUtils.declaresException(method, JobRestartException.class)
                ? new JobRestartException(message, refusal)
                : new UnexpectedJobExecutionException(message, refusal);
    }
}
