package io.clusterboost.steps.internal.repository;

import io.clusterboost.jdbc.internal.batch.BatchInternals;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.Advised;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Comes first in the job repository's advice chain. A stock step saves its reader's position inside the chunk's
 * transaction. If that is not the repository's, the position would commit first, and a crash in between would lose the
 * chunk. So such a write is put off until the chunk has committed.
 */
public record RepositoryAdvice(Supplier<RepositoryAccess> access) implements MethodInterceptor {

    /** Adds the advice to the application's own job repository, however that was configured. */
    public record Installer(BeanFactory beans) implements BeanPostProcessor {

        @Override
        public Object postProcessAfterInitialization(Object bean, String beanName) {
            if (bean instanceof JobRepository repository && RepositoryAccess.fits(repository)) {
                BatchInternals.requireKnownRepository(JobRepository.class);
                // Found late, as a post-processor is made before all other beans.
                Supplier<RepositoryAccess> access =
                        () -> beans.getBean(RepositoryAccess.Finder.class).accessTo(repository);
                ((Advised) repository).addAdvice(0, new RepositoryAdvice(SingletonSupplier.of(access)::obtain));
            }
            return bean;
        }
    }

    @Override
    public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
        if (invocation.getMethod().getName().equals("updateExecutionContext")
                && invocation.getArguments()[0] instanceof StepExecution
                && TransactionSynchronizationManager.isActualTransactionActive()
                && !access.get().sharesTransaction()) {
            proceedAfterCommit(((ProxyMethodInvocation) invocation).invocableClone());
            return null;
        }
        return invocation.proceed();
    }

    private static void proceedAfterCommit(MethodInvocation write) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                try {
                    write.proceed();
                } catch (Throwable failure) {
                    ReflectionUtils.rethrowRuntimeException(failure);
                }
            }
        });
    }
}
