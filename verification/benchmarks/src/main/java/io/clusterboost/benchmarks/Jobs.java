package io.clusterboost.benchmarks;

import io.clusterboost.harness.Contender;
import java.util.UUID;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;

/** What is timed for both libraries: a job from its launch to its end. */
public final class Jobs {

    private Jobs() {}

    public static Contender.Timed launch(JobOperator operator, Job job) {
        return launch(operator, job, new JobParametersBuilder());
    }

    public static Contender.Timed launch(JobOperator operator, Job job, JobParametersBuilder parameters) {
        return () -> {
            JobExecution execution = operator.start(
                    job,
                    parameters.addString("run", UUID.randomUUID().toString()).toJobParameters());
            if (execution.getStatus() != BatchStatus.COMPLETED) {
                throw new IllegalStateException(job.getName() + " failed: " + execution.getAllFailureExceptions());
            }
        };
    }
}
