package io.clusterboost.metrics.internal.progress;

import io.clusterboost.jobs.internal.progress.Pace;
import io.clusterboost.jobs.internal.progress.StepFigures;
import io.clusterboost.metrics.internal.report.StepGroup;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.StepExecution;

/** Turns the counts of a running job into progress and meters. It only reads memory, so the job never waits for it. */
public final class RunningJob {

    private final JobExecution execution;
    private final ProgressDisplay display;
    private final RecordMeters meters;
    private final StageMeters.OfJob stages;
    private final Map<String, Pace> paceByStep = new HashMap<>();
    private boolean ended;

    public RunningJob(JobExecution execution, ProgressDisplay display, MeterRegistry registry, StageMeters stages) {
        this.execution = execution;
        this.display = display;
        this.meters = new RecordMeters(execution.getJobInstance().getJobName(), registry);
        this.stages = stages.new OfJob(execution.getJobInstance().getJobName(), registry);
    }

    synchronized void tick() {
        if (ended) {
            return;
        }
        List<StepGroup> steps = StepGroup.of(execution.getStepExecutions());
        meters.update(steps);
        execution.getStepExecutions().forEach(stages::update);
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
        execution.getStepExecutions().forEach(stages::update);
        display.show(List.of(), System.nanoTime());
    }

    private Progress progress(StepGroup group, long now) {
        Pace pace = paceByStep.computeIfAbsent(group.name(), name -> new Pace());
        long records = group.count(StepExecution::getReadCount);
        double done = new StepFigures(group.step()).progress();
        pace.add(TimeUnit.NANOSECONDS.toMillis(now), records, done);
        return new Progress(
                execution.getJobInstance().getJobName() + "/" + group.name(),
                records,
                done,
                Math.round(Objects.requireNonNullElse(pace.rowsPerSecond(), 0.0)),
                pace.timeLeft());
    }
}
