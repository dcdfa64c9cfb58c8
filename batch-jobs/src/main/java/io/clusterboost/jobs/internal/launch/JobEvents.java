package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jobs.JobEndedEvent;
import io.clusterboost.jobs.Jobs;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.aop.AfterReturningAdvice;
import org.springframework.aop.framework.Advised;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.listener.JobExecutionListener;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationEventPublisher;

/**
 * Publishes the events of jobs. A job's listeners run before its end is stored, when another listener may still change
 * the status and the write may still be refused, so a {@link JobEndedEvent} waits for that write.
 */
public final class JobEvents implements SmartInitializingSingleton {

    private static final Log log = LogFactory.getLog(Jobs.class);

    @SuppressWarnings("ThreadLocalUsage") // One per application context, of which a JVM may have several.
    private final ThreadLocal<JobExecution> ending = new ThreadLocal<>();

    private final ApplicationEventPublisher events;
    private final ObjectProvider<JobRepository> repositories;
    private volatile boolean seesWrites;

    public JobEvents(ApplicationEventPublisher events, ObjectProvider<JobRepository> repositories) {
        this.events = events;
        this.repositories = repositories;
    }

    /** Now that all other advice is in place, this comes outside it, and so after the commit. */
    @Override
    public void afterSingletonsInstantiated() {
        repositories.forEach(repository -> {
            if (repository instanceof Advised proxy && !proxy.isFrozen()) {
                proxy.addAdvice(0, (AfterReturningAdvice) (result, method, arguments, target) -> {
                    if (arguments.length == 1
                            && arguments[0] instanceof JobExecution execution
                            && method.getName().equals("update")
                            && execution.equals(ending.get())) {
                        ending.remove();
                        ended(execution, false);
                    }
                });
                seesWrites = true;
            }
        });
    }

    JobExecutionListener listener() {
        return new JobExecutionListener() {
            @Override
            public void afterJob(JobExecution execution) {
                if (seesWrites) {
                    ending.set(execution);
                } else {
                    ended(execution, false);
                }
            }
        };
    }

    /** Tells of a stored end. An execution is lost if its own process is gone. */
    public void ended(JobExecution execution, boolean lost) {
        JobInstance instance = execution.getJobInstance();
        publish(new JobEndedEvent(
                instance.getJobName(), execution.getId(), instance.getId(), execution.getStatus(), lost));
    }

    /** A listener's failure is no failure of the job. */
    public void publish(Object event) {
        try {
            events.publishEvent(event);
        } catch (RuntimeException failure) {
            log.error("A listener failed on " + event, failure);
        }
    }
}
