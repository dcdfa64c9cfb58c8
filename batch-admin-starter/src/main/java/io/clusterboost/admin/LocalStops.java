package io.clusterboost.admin;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.listener.JobExecutionListener;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.StepLocator;
import org.springframework.batch.core.step.tasklet.StoppableTasklet;
import org.springframework.batch.core.step.tasklet.TaskletStep;

/** Knows the executions that run in this process, and asks their steps to end. Thread-safe. */
final class LocalStops {

    private final Map<Long, JobExecution> live = new ConcurrentHashMap<>();
    private final JobCatalog catalog;

    LocalStops(JobCatalog catalog) {
        this.catalog = catalog;
    }

    /** Not this bean itself, which would then turn up wherever the application injects a listener. */
    JobExecutionListener listener() {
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
    void expect(JobExecution execution) {
        live.put(execution.getId(), execution);
    }

    void forget(JobExecution execution) {
        live.remove(execution.getId());
    }

    boolean runsHere(long executionId) {
        JobExecution execution = live.get(executionId);
        return execution != null && execution.isRunning() && execution.getEndTime() == null;
    }

    void signal(long executionId) {
        JobExecution execution = live.get(executionId);
        if (execution != null) {
            signal(execution);
        }
    }

    /** Writes nothing. The job's own thread stores the final statuses once its steps have really ended. */
    void signal(JobExecution execution) {
        if (execution.isRunning()) {
            execution.upgradeStatus(BatchStatus.STOPPING);
        }
        for (StepExecution step : execution.getStepExecutions()) {
            if (step.getStatus().isRunning()) {
                step.setTerminateOnly();
                stopTasklet(step);
            }
        }
    }

    private void stopTasklet(StepExecution running) {
        JobExecution execution = running.getJobExecution();
        JobSynchronizationManager.register(execution);
        StepSynchronizationManager.register(running);
        try {
            if (catalog.find(execution.getJobInstance().getJobName()).orElse(null) instanceof StepLocator steps
                    && steps.getStep(running.getStepName()) instanceof TaskletStep step
                    && step.getTasklet() instanceof StoppableTasklet tasklet) {
                tasklet.stop(running);
            }
        } finally {
            StepSynchronizationManager.close();
            JobSynchronizationManager.close();
        }
    }
}
