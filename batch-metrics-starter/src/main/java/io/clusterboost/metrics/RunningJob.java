package io.clusterboost.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.StepExecution;

/** Turns the counts of a running job into progress and meters. It only reads memory, so the job never waits for it. */
final class RunningJob {

    private final JobExecution execution;
    private final ProgressDisplay display;
    private final RecordMeters meters;
    private final Map<String, Pace> paceByStep = new HashMap<>();
    private boolean ended;

    RunningJob(JobExecution execution, ProgressDisplay display, MeterRegistry registry) {
        this.execution = execution;
        this.display = display;
        this.meters = new RecordMeters(execution.getJobInstance().getJobName(), registry);
    }

    synchronized void tick() {
        if (ended) {
            return;
        }
        List<StepGroup> steps = StepGroup.of(execution.getStepExecutions());
        meters.update(steps);
        long now = System.nanoTime();
        List<Progress> running = steps.stream()
                .filter(group -> group.step().getStatus() == BatchStatus.STARTED)
                .map(group -> progress(group, now))
                .filter(progress -> progress.records() > 0)
                .toList();
        display.show(running, now);
    }

    synchronized void end() {
        ended = true;
        meters.ended(execution.getStatus());
        meters.update(StepGroup.of(execution.getStepExecutions()));
        display.show(List.of(), System.nanoTime());
    }

    private Progress progress(StepGroup group, long now) {
        return paceByStep
                .computeIfAbsent(execution.getJobInstance().getJobName() + "/" + group.name(), Pace::new)
                .advance(now, group.count(StepExecution::getReadCount), new StepFigures(group.step()).progress());
    }
}
