package io.clusterboost.admin;

import java.util.List;
import java.util.function.Supplier;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.batch.core.job.AbstractJob;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.InvalidJobParametersException;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersValidator;
import org.springframework.batch.core.listener.JobExecutionListener;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Fits each job bean with our listeners, and keeps our bookkeeping from its validator, which may allow no other names.
 *
 * @param listeners looked up late, since a post-processor must not cause other beans to be created early
 */
record JobFitter(Supplier<List<JobExecutionListener>> listeners) implements BeanPostProcessor {

    /** A job's own validator, which sees only the caller's parameters. */
    record CallersOnly(JobParametersValidator own) implements JobParametersValidator {

        @Override
        public void validate(JobParameters parameters) throws InvalidJobParametersException {
            own.validate(Bookkeeping.without(parameters));
        }
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        Object target = AopProxyUtils.getSingletonTarget(bean);
        if ((target != null ? target : bean) instanceof AbstractJob job
                && !(job.getJobParametersValidator() instanceof CallersOnly)) {
            job.setJobParametersValidator(new CallersOnly(job.getJobParametersValidator()));
            job.registerJobExecutionListener(new Late(listeners));
        }
        return bean;
    }

    private record Late(Supplier<List<JobExecutionListener>> listeners) implements JobExecutionListener {

        @Override
        public void beforeJob(JobExecution execution) {
            listeners.get().forEach(listener -> listener.beforeJob(execution));
        }

        @Override
        public void afterJob(JobExecution execution) {
            listeners.get().forEach(listener -> listener.afterJob(execution));
        }
    }
}
