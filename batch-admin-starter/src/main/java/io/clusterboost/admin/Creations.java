package io.clusterboost.admin;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.repository.JobRepository;

/**
 * Creates executions through the job repository, with a check of ours inside its transaction: it allows no transaction
 * around its own.
 *
 * @param clustered whether the cluster starter guards the repository, and so settles a lost commit itself
 */
record Creations(JobRepository repository, JobHistory history, boolean clustered) {

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    JobExecution create(Runnable check, Function<JobRepository, JobExecution> creation) {
        AtomicReference<JobExecution> written = new AtomicReference<>();
        Advised original = (Advised) repository;
        ProxyFactory copy = new ProxyFactory(JobRepository.class, original.getTargetSource());
        copy.addAdvisors(original.getAdvisors());
        copy.addAdvice((MethodInterceptor) invocation -> {
            check.run();
            Object result = invocation.proceed();
            if (result instanceof JobExecution execution) {
                written.set(execution);
            }
            return result;
        });
        try {
            return creation.apply((JobRepository) copy.getProxy(JobRepository.class.getClassLoader()));
        } catch (RuntimeException failure) {
            // If only the reply to the commit was lost, nobody else would ever run the execution.
            JobExecution execution = written.get();
            if (execution != null && !clustered && SqlErrors.isTransient(failure) && isStored(execution)) {
                return execution;
            }
            throw failure;
        }
    }

    private boolean isStored(JobExecution execution) {
        return Backoff.retry(PATIENCE, () -> history.execution(execution.getId()))
                .isPresent();
    }
}
