package io.clusterboost.batch.internal.guard;

import io.clusterboost.jdbc.SetupException;
import org.springframework.batch.core.job.Job;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.batch.autoconfigure.JobLauncherApplicationRunner;
import org.springframework.core.env.Environment;

/** By default Spring Boot launches a job as the application starts, which in a cluster is on every node and deploy. */
record StartUpLaunchCheck(Environment environment) implements BeanFactoryPostProcessor {

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        boolean chosen = environment.containsProperty("spring.batch.job.enabled")
                || environment.containsProperty("spring.batch.job.name");
        String[] jobs = beans.getBeanNamesForType(Job.class, true, false);
        if (!chosen
                && jobs.length > 0
                && beans.getBeanNamesForType(JobLauncherApplicationRunner.class, true, false).length > 0) {
            throw new SetupException(
                    "Spring Boot would launch the job '" + jobs[0] + "' on every node, each time that it starts.",
                    "Set spring.batch.job.enabled=false, and launch the job from a schedule or a request. For a process"
                            + " that runs one job and exits, name that in spring.batch.job.name.");
        }
    }
}
