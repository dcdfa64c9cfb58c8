package io.clusterboost.steps.internal.repository;

import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ReflectionUtils;

/**
 * Comes first in the job repository's advice chain. A stock step saves its reader's position inside the chunk's
 * transaction. If that is not the repository's, the position would commit first, and a crash in between would lose the
 * chunk. So such a write is put off until the chunk has committed.
 */
public final class RepositoryAdvice implements MethodInterceptor {

    private final Supplier<RepositoryAccess> access;

    RepositoryAdvice(Supplier<RepositoryAccess> access) {
        this.access = access;
    }

    @Override
    public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
        String method = invocation.getMethod().getName();
        @Nullable Object[] arguments = invocation.getArguments();

        if (method.equals("updateExecutionContext")
                && arguments[0] instanceof StepExecution
                && isInOtherTransaction()) {
            proceedAfterCommit(((ProxyMethodInvocation) invocation).invocableClone());
            return null;
        }
        return invocation.proceed();
    }

    private boolean isInOtherTransaction() {
        return TransactionSynchronizationManager.isActualTransactionActive()
                && !access.get().sharesTransaction();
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
