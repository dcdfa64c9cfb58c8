package io.clusterboost.jobs.internal.stop;

import io.clusterboost.jobs.internal.find.JobCatalog;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.listener.JobExecutionListener;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.tasklet.StoppableTasklet;
import org.springframework.batch.core.step.tasklet.TaskletStep;

/** Knows the executions that run in this process, and asks their steps to end. Thread-safe. */
public final class LocalStops {

    private final Map<Long, JobExecution> live = new ConcurrentHashMap<>();
    private final JobCatalog catalog;

    public LocalStops(JobCatalog catalog) {
        this.catalog = catalog;
    }

    public JobExecutionListener listener() {
        return new JobExecutionListener() {
            @Override
            public void beforeJob(JobExecution execution) {
                live.put(execution.getId(), execution);
            }

            @Override
            public void afterJob(JobExecution execution) {
                live.remove(execution.getId());
            }
        };
    }

    /** For an execution that will start in this process, which no listener has heard of yet. */
    public void expect(JobExecution execution) {
        live.put(execution.getId(), execution);
    }

    public void forget(JobExecution execution) {
        live.remove(execution.getId());
    }

    public boolean runsHere(long executionId) {
        JobExecution execution = live.get(executionId);
        return execution != null && execution.isRunning() && execution.getEndTime() == null;
    }

    public void signal(long executionId) {
        JobExecution execution = live.get(executionId);
        if (execution != null) {
            signal(execution);
        }
    }

    /** Writes nothing. The job's own thread stores the final statuses once its steps have really ended. */
    public void signal(JobExecution execution) {
        if (execution.isRunning()) {
            execution.upgradeStatus(BatchStatus.STOPPING);
        }
        signalSteps(execution);
    }

    public void signalSteps(JobExecution execution) {
        signalSteps(execution, (running, step) -> true);
    }

    /** Asks each running step once, unless it is known and not chosen. */
    public void signalSteps(JobExecution execution, BiPredicate<StepExecution, Step> chosen) {
        for (StepExecution running : execution.getStepExecutions()) {
            if (!running.getStatus().isRunning() || running.isTerminateOnly()) {
                continue;
            }
            Step step = catalog.step(execution, running.getStepName()).orElse(null);
            if (step == null || chosen.test(running, step)) {
                running.setTerminateOnly();
                if (step instanceof TaskletStep tasklet && tasklet.getTasklet() instanceof StoppableTasklet stoppable) {
                    stop(stoppable, running);
                }
            }
        }
    }

    private static void stop(StoppableTasklet tasklet, StepExecution running) {
        JobSynchronizationManager.register(running.getJobExecution());
        StepSynchronizationManager.register(running);
        try {
            tasklet.stop(running);
        } finally {
            StepSynchronizationManager.close();
            JobSynchronizationManager.close();
        }
    }
}
