package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.Contender;
import java.util.UUID;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;

/** What is timed for both libraries: a job from its launch to its end. */
final class Jobs {

    private Jobs() {}

    static Contender.Timed launch(JobOperator operator, Job job) {
        return () -> {
            JobExecution execution = operator.start(
                    job,
                    new JobParametersBuilder()
                            .addString("run", UUID.randomUUID().toString())
                            .toJobParameters());
            if (execution.getStatus() != BatchStatus.COMPLETED) {
                throw new IllegalStateException(job.getName() + " failed: " + execution.getAllFailureExceptions());
            }
        };
    }
}
