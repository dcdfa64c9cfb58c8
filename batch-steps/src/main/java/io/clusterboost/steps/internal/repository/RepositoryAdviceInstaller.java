package io.clusterboost.steps.internal.repository;

import io.clusterboost.jdbc.internal.batch.BatchInternals;
import org.springframework.aop.framework.Advised;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.util.function.SingletonSupplier;

/** Adds the {@link RepositoryAdvice} to the application's own job repository, however that was configured. */
public record RepositoryAdviceInstaller(BeanFactory beans) implements BeanPostProcessor {

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        if (bean instanceof JobRepository repository && RepositoryAccess.fits(repository)) {
            BatchInternals.requireKnownRepository(JobRepository.class);
            // Found late, as a post-processor is made before all other beans.
            ((Advised) repository)
                    .addAdvice(
                            0,
                            new RepositoryAdvice(SingletonSupplier.of(() ->
                                    beans.getBean(RepositoryAccess.Finder.class).accessTo(repository))::obtain));
        }
        return bean;
    }
}
