package io.clusterboost.examples.load;

import static java.util.Objects.requireNonNull;

import io.clusterboost.jobs.Jobs;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobExecutionAlreadyRunningException;
import org.springframework.batch.core.launch.JobInstanceAlreadyCompleteException;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Starts a job and stays with it. A process that is paused or cut off loses its job to the cluster, and the result that
 * counts is then that of the execution which follows.
 */
record Launch(ConfigurableApplicationContext context, Job job, JobParameters parameters) {

    private static final Duration POLL = Duration.ofMillis(250);

    /** After this many looks at a job that no node resumes, this process resumes it. */
    private static final int IDLE_LOOKS = 20;

    /** A job that is interrupted at every try must not keep this process for ever. */
    private static final int MOST_RESUMPTIONS = 3;

    /** The job's last execution. */
    JobExecution runToItsEnd() throws JobExecutionException, InterruptedException {
        JobExecution execution = start();
        for (int resumptions = 0; execution.getStatus() != BatchStatus.COMPLETED && !context.isClosed(); ) {
            execution = follow(execution);
            if (!mayGoOn(execution) || resumptions++ == MOST_RESUMPTIONS) {
                break;
            }
            try {
                execution = start();
            } catch (JobExecutionAlreadyRunningException | JobInstanceAlreadyCompleteException anotherNodeWasFirst) {
                execution = requireNonNull(last());
            }
        }
        return execution;
    }

    private JobExecution start() throws JobExecutionException {
        JobExecution before = last();
        try {
            return context.getBean(JobOperator.class).start(job, parameters);
        } catch (RuntimeException failure) {
            // A manager that has lost its job cannot record the end, and throws instead.
            JobExecution begun = context.isClosed() ? null : last();
            if (begun == null || Objects.equals(begun, before)) {
                throw failure;
            }
            return begun;
        }
    }

    /** Waits until the job has ended for good, or has stood idle for a while. */
    private JobExecution follow(JobExecution known) throws InterruptedException {
        JobExecution followed = known;
        for (int idle = 0; ; Thread.sleep(POLL.toMillis())) {
            boolean ended = !mayGoOn(known);
            JobExecution last = requireNonNull(last());
            if (!last.equals(followed)) {
                System.out.println("Another node has taken the load over, as execution " + last.getId() + ".");
                followed = last;
            }
            idle = last.isRunning() ? 0 : idle + 1;
            if (ended || idle > IDLE_LOOKS) {
                // Only this process's own copy of an execution has its exceptions.
                return last.equals(known) && last.getStatus() == known.getStatus() ? known : last;
            }
        }
    }

    private boolean mayGoOn(JobExecution execution) {
        return context.getBean(Jobs.class)
                .isInProgress(execution.getJobInstance().getId());
    }

    private @Nullable JobExecution last() {
        return context.getBean(JobRepository.class).getLastJobExecution(job.getName(), parameters);
    }
}
