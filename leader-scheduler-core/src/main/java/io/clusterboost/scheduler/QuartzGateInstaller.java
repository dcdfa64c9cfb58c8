package io.clusterboost.scheduler;

import org.quartz.spi.JobFactory;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ApplicationContext;
import org.springframework.scheduling.quartz.AdaptableJobFactory;
import org.springframework.scheduling.quartz.SchedulerFactoryBean;

/** Decorates the job factory of each {@link SchedulerFactoryBean}, after every customizer has had its say. */
record QuartzGateInstaller(ApplicationContext context) implements BeanPostProcessor {

    @Override
    public Object postProcessBeforeInitialization(Object bean, String beanName) {
        if (bean instanceof SchedulerFactoryBean scheduler) {
            // The property has no getter.
            JobFactory jobs = (JobFactory) new DirectFieldAccessor(scheduler).getPropertyValue("jobFactory");
            if (!(jobs instanceof LeaderElectionJobFactory)) {
                scheduler.setJobFactory(new LeaderElectionJobFactory(
                        context.getBean(ClusterSchedules.class),
                        context.getBean(LeaderProperties.class).gating(context),
                        jobs != null ? jobs : new AdaptableJobFactory()));
            }
        }
        return bean;
    }
}
