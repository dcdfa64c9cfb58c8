package io.clusterboost.batch.internal.guard;

import io.clusterboost.jdbc.internal.batch.BatchInternals;
import io.clusterboost.steps.internal.repository.RepositoryAdvice;
import java.util.Arrays;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.util.function.SingletonSupplier;

/** Adds the guards to the application's own job repository and operators, however they were configured. */
record GuardInstaller(BeanFactory beans) implements BeanPostProcessor {

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        if (bean instanceof JobOperator) {
            BatchInternals.requireKnownOperator(JobOperator.class);
        }
        if (bean instanceof JobRepository && bean instanceof Advised repository) {
            BatchInternals.requireKnownRepository(JobRepository.class);
            // A write that is put off until a chunk has committed must meet the guard then.
            boolean putsOff = Arrays.stream(repository.getAdvisors())
                    .anyMatch(advisor -> advisor.getAdvice() instanceof RepositoryAdvice);
            repository.addAdvice(putsOff ? 1 : 0, late(RepositoryGuard.class));
            repository.addAdvice(FencedWrite.INSIDE_TRANSACTION);
        } else if (bean instanceof JobOperator && bean instanceof Advised operator) {
            operator.addAdvice(0, late(OperatorGuard.class));
        } else if (bean instanceof JobOperator) {
            ProxyFactory proxy = new ProxyFactory(bean);
            proxy.setProxyTargetClass(true);
            proxy.addAdvice(late(OperatorGuard.class));
            return proxy.getProxy();
        }
        return bean;
    }

    /** The guards depend on the beans that they guard. */
    private MethodInterceptor late(Class<? extends MethodInterceptor> type) {
        Supplier<MethodInterceptor> guard = SingletonSupplier.<MethodInterceptor>of(() -> beans.getBean(type))::obtain;
        return invocation -> invocation.getMethod().getDeclaringClass() == Object.class
                ? invocation.proceed()
                : guard.get().invoke(invocation);
    }
}
