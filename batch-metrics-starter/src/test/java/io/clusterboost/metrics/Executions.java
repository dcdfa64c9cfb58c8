package io.clusterboost.metrics;

import io.clusterboost.jdbc.internal.batch.TimingLog;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.stream.LongStream;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/** Builds ended executions by hand, with what the parallel step and our readers leave in them. */
final class Executions {

    private static final LocalDateTime START = LocalDateTime.of(2027, 1, 5, 9, 0);

    private Executions() {}

    static JobExecution job(String name) {
        JobExecution job = new JobExecution(7, new JobInstance(1, name), new JobParameters());
        job.setStartTime(START);
        job.setEndTime(START.plusSeconds(2));
        job.setStatus(BatchStatus.COMPLETED);
        job.setExitStatus(ExitStatus.COMPLETED);
        return job;
    }

    static StepExecution step(JobExecution job, String name, long records, Map<String, Object> context) {
        StepExecution step = new StepExecution(job.getStepExecutions().size(), name, job);
        step.setStartTime(START);
        step.setEndTime(START.plusSeconds(1));
        step.setStatus(BatchStatus.COMPLETED);
        step.setReadCount(records);
        step.setWriteCount(records);
        step.setExecutionContext(new ExecutionContext(context));
        job.addStepExecution(step);
        return step;
    }

    static Map<String, Object> pagesOfTen(LongStream millis) {
        TimingLog pages = new TimingLog();
        millis.forEach(duration -> pages.add(10, duration * 1000));
        return pages.figures().summary();
    }
}
