package io.clusterboost.batch.internal.ownership;

import java.time.LocalDateTime;
import java.time.ZoneId;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;

/** Gives executions whose node is gone a final status, in a way that can later be told from an ordinary failure. */
public final class Casualty {

    private static final String PREFIX = "Interrupted: ";

    private Casualty() {}

    public static void close(JobExecution job, BatchStatus status, String reason, JobRepository repository) {
        job.getStepExecutions().stream()
                .filter(step -> step.getStatus().isRunning())
                .forEach(step -> close(step, status, reason, repository));
        job.setStatus(status);
        job.setExitStatus(new ExitStatus(status.name(), PREFIX + reason));
        job.setEndTime(LocalDateTime.now(ZoneId.systemDefault()));
        repository.update(job);
    }

    public static void close(StepExecution step, BatchStatus status, String reason, JobRepository repository) {
        mark(step, status, reason);
        repository.update(step);
    }

    static void mark(StepExecution step, BatchStatus status, String reason) {
        step.setStatus(status);
        step.setExitStatus(new ExitStatus(status.name(), PREFIX + reason));
        step.setEndTime(LocalDateTime.now(ZoneId.systemDefault()));
    }

    public static boolean is(ExitStatus status) {
        return status.getExitDescription().startsWith(PREFIX);
    }

    /** Whether the execution or one of its steps failed by the loss of a node. */
    public static boolean isAmong(JobExecution job) {
        return is(job.getExitStatus())
                || job.getStepExecutions().stream()
                        .anyMatch(step -> step.getStatus() == BatchStatus.FAILED && is(step.getExitStatus()));
    }
}
