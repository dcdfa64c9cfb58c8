package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import io.clusterboost.jobs.internal.stop.LocalStops;
import io.clusterboost.jobs.internal.stop.Timeouts;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.aop.MethodBeforeAdvice;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.batch.core.job.AbstractJob;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.InvalidJobParametersException;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersValidator;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.listener.JobExecutionListener;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.util.function.SingletonSupplier;

/**
 * Fits each job with our listeners, and keeps the reserved parameters from its validator, which may allow no other names.
 * A job that is no bean is fitted as it is launched.
 */
public final class JobFitter implements BeanPostProcessor {

    /** A bean that gives every job a listener. It is none itself, or it would turn up wherever the application injects one. */
    public record Listener(JobExecutionListener forEachJob) {}

    /** A job's own validator, which sees only the caller's parameters. */
    public record CallersOnly(JobParametersValidator own) implements JobParametersValidator {

        @Override
        public void validate(JobParameters parameters) throws InvalidJobParametersException {
            own.validate(ReservedParameters.without(parameters));
        }
    }

    private final JobCatalog catalog;

    /** Looked up late, since a post-processor must not cause other beans to be created early. */
    private final SingletonSupplier<List<JobExecutionListener>> listeners;

    private final SingletonSupplier<Timeouts> timeouts;

    public JobFitter(ListableBeanFactory beans) {
        this.timeouts = SingletonSupplier.of(() -> beans.getBean(Timeouts.class));
        this.catalog = new JobCatalog(beans);
        // The timeouts come first, so that all others see the status that they give.
        this.listeners = SingletonSupplier.of(() -> Stream.concat(
                        Stream.of(
                                timeouts.obtain().listener(),
                                beans.getBean(LocalStops.class).listener(),
                                beans.getBean(JobEvents.class).listener()),
                        beans.getBeanProvider(Listener.class).stream().map(Listener::forEachJob))
                .toList());
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof JobOperator && bean instanceof Advised operator && !operator.isFrozen()) {
            operator.addAdvice((MethodBeforeAdvice) (method, arguments, target) -> {
                if (arguments.length > 0 && arguments[0] instanceof Job job) {
                    fit(job);
                } else if (method.getName().contains("start")) {
                    catalog.jobs().forEach(this::fit);
                }
            });
        } else if (bean instanceof JobRepository && bean instanceof Advised repository && !repository.isFrozen()) {
            repository.addAdvice((MethodBeforeAdvice) (method, arguments, target) -> {
                if (method.getName().equals("update") && arguments[0] instanceof JobExecution execution) {
                    timeouts.obtain().beforeStoring(execution);
                }
            });
        } else if (bean instanceof Job job) {
            fit(job);
        }
        return bean;
    }

    synchronized void fit(Job given) {
        if (Objects.requireNonNullElse(AopProxyUtils.getSingletonTarget(given), given) instanceof AbstractJob job
                && !(job.getJobParametersValidator() instanceof CallersOnly)) {
            job.setJobParametersValidator(new CallersOnly(job.getJobParametersValidator()));
            job.registerJobExecutionListener(new JobExecutionListener() {
                @Override
                public void beforeJob(JobExecution execution) {
                    listeners.obtain().forEach(listener -> listener.beforeJob(execution));
                }

                @Override
                public void afterJob(JobExecution execution) {
                    listeners.obtain().forEach(listener -> listener.afterJob(execution));
                }
            });
        }
    }
}
