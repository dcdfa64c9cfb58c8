package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobExecutionAlreadyRunningException;
import org.springframework.batch.core.launch.JobInstanceAlreadyCompleteException;
import org.springframework.batch.core.repository.JobRepository;

/**
 * Creates one job execution, however often it is tried. Whoever launches has made its checks before the job repository's
 * transaction began, so they are made again within it.
 */
public final class Creation {

    /** Runs in the transaction, if the instance has an execution that a restart may follow. */
    public interface Restart {

        void follows(JobExecution last, JobRepository bare) throws JobExecutionException;
    }

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Restart restart;
    private @Nullable JobExecution created;

    public Creation(Restart restart) {
        this.restart = restart;
    }

    /** Whether no restart can follow. */
    public static boolean isFinal(BatchStatus status) {
        return status == BatchStatus.COMPLETED || status == BatchStatus.ABANDONED;
    }

    public static JobExecutionAlreadyRunningException lostRace(String jobName) {
        return new JobExecutionAlreadyRunningException(
                "Another launch of this instance of job '" + jobName + "' came first");
    }

    /** What an earlier try has stored, although the reply to its commit was lost. Nobody else would ever run that. */
    public Optional<JobExecution> stored(JobRepository bare) {
        return Optional.ofNullable(created).filter(execution -> bare.getJobExecution(execution.getId()) != null);
    }

    /**
     * One try of {@code createJobExecution}, inside its transaction.
     *
     * @param bare the repository without its advice
     */
    public JobExecution write(MethodInvocation invocation, JobRepository bare) throws Throwable {
        @Nullable Object[] arguments = invocation.getArguments();
        JobInstance instance = arguments[0] instanceof JobInstance given
                ? given
                : bare.getJobInstance(
                        String.valueOf(arguments[0]), (JobParameters) Objects.requireNonNull(arguments[1]));
        JobExecution last = instance == null ? null : bare.getLastJobExecution(instance);
        if (last != null) {
            String jobName = last.getJobInstance().getJobName();
            if (isFinal(last.getStatus())) {
                throw new JobInstanceAlreadyCompleteException(
                        "This instance of job '" + jobName + "' is already " + last.getStatus());
            }
            if (last.isRunning() || !(arguments[0] instanceof JobInstance)) {
                throw lostRace(jobName);
            }
            restart.follows(last, bare);
        }
        created = (JobExecution) Objects.requireNonNull(invocation.proceed());
        return created;
    }

    /**
     * Makes the call on a copy of the repository's proxy, since the repository allows no transaction around its own.
     *
     * @param lock comes first in the transaction
     * @param guarded whether a cluster guards the repository, and so repeats the call itself
     */
    JobExecution through(
            JobRepository repository, boolean guarded, Runnable lock, Function<JobRepository, JobExecution> call) {
        Advised original = (Advised) repository;
        ProxyFactory factory = new ProxyFactory(JobRepository.class, original.getTargetSource());
        factory.addAdvisors(original.getAdvisors());
        factory.addAdvice((MethodInterceptor) invocation -> {
            JobRepository bare = (JobRepository) Objects.requireNonNull(invocation.getThis());
            lock.run();
            return stored(bare).isPresent() ? created : write(invocation, bare);
        });
        JobRepository copy = (JobRepository) factory.getProxy(JobRepository.class.getClassLoader());
        return new Backoff(PATIENCE, failure -> !guarded && created != null && SqlErrors.isTransient(failure))
                .retry(() -> call.apply(copy));
    }
}
