package io.clusterboost.metrics;

import static java.util.Objects.requireNonNullElse;

import io.clusterboost.jdbc.internal.batch.TimingLog;
import io.clusterboost.jobs.internal.progress.StageFigures;
import io.clusterboost.jobs.internal.progress.StepFigures;
import io.clusterboost.metrics.internal.report.StepGroup;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;

/** Reports on any execution of any job, running or ended, whichever node ran it. Thread-safe. */
public final class BatchMetricsService {

    private final JobRepository repository;

    public BatchMetricsService(JobRepository repository) {
        this.repository = repository;
    }

    /** The report from what the job repository has stored, if it knows the execution. */
    public Optional<JobReport> getReport(long executionId) {
        return Optional.ofNullable(repository.getJobExecution(executionId)).map(this::getReport);
    }

    public JobReport getReport(JobExecution execution) {
        List<StepGroup> groups = StepGroup.of(
                execution.getStepExecutions().stream().map(this::current).toList());
        List<StepReport> steps =
                groups.stream().map(BatchMetricsService::report).toList();
        TimingLog pages = new TimingLog();
        TimingLog chunks = new TimingLog();
        Map<String, Long> millisByPhase = new LinkedHashMap<>();
        long takeovers = 0;
        for (StepFigures figures : groups.stream().flatMap(StepGroup::figures).toList()) {
            pages.addAll(TimingLog.Figures.of(figures.pages()));
            chunks.addAll(TimingLog.Figures.of(figures.chunks()));
            takeovers += figures.takeovers();
            Map<String, Long> millis = figures.millisByPhase();
            StepFigures.PHASES.forEach(phase -> millisByPhase.merge(phase, millis.getOrDefault(phase, 0L), Long::sum));
            millis.keySet().removeAll(StepFigures.PHASES);
            millis.forEach((phase, time) -> millisByPhase.merge(phase, time, Long::sum));
        }
        LocalDateTime start = requireNonNullElse(execution.getStartTime(), execution.getCreateTime());
        return new JobReport(
                execution.getJobInstance().getJobName(),
                execution.getId(),
                execution.getStatus(),
                execution.getExitStatus().getExitCode(),
                start,
                execution.getEndTime(),
                millisBetween(start, execution.getEndTime()),
                steps.stream().mapToLong(StepReport::records).sum(),
                steps.stream().mapToLong(StepReport::written).sum(),
                steps.stream().mapToLong(StepReport::rejects).sum(),
                groups.stream().mapToLong(group -> earlierRecords(group.step())).sum(),
                takeovers,
                Timings.of(pages.figures()),
                Timings.of(chunks.figures()),
                steps,
                millisByPhase);
    }

    /** A partition that ran on another node has never started in this node's memory. */
    private StepExecution current(StepExecution step) {
        return step.getStatus() == BatchStatus.STARTING
                ? requireNonNullElse(repository.getStepExecution(step.getId()), step)
                : step;
    }

    private static StepReport report(StepGroup group) {
        StepExecution step = group.step();
        return new StepReport(
                group.name(),
                step.getStatus(),
                millisBetween(requireNonNullElse(step.getStartTime(), step.getCreateTime()), step.getEndTime()),
                group.count(StepExecution::getReadCount),
                group.count(StepExecution::getWriteCount),
                group.count(StepExecution::getSkipCount),
                new StepFigures(step).rowsByNode(),
                group.rowsByPartition(),
                new StepFigures(step).totals(),
                new StepFigures(step).notes(),
                new StepFigures(step)
                        .stages().stream().map(BatchMetricsService::report).toList(),
                new StepFigures(step).fenced());
    }

    private static StageReport report(StageFigures stage) {
        StageReport.Calls calls = new StageReport.Calls(
                stage.inFlight(), stage.made(), stage.retries(), stage.medianMicros(), stage.p99Micros());
        return new StageReport(stage.name(), stage.millis(), stage.calls() ? calls : null);
    }

    /** The nodes' rows are those of the whole run, the unreadable ones too. */
    private static long earlierRecords(StepExecution step) {
        long wholeRun = new StepFigures(step)
                .rowsByNode().values().stream().mapToLong(Long::longValue).sum();
        return Math.max(0, wholeRun - step.getReadCount() - step.getReadSkipCount());
    }

    /** Spring Batch keeps local times, between which a change to summer time would count as an hour. */
    private static long millisBetween(LocalDateTime start, @Nullable LocalDateTime end) {
        ZoneId zone = ZoneId.systemDefault();
        Instant until = end == null ? Instant.now() : end.atZone(zone).toInstant();
        return Math.max(
                0, Duration.between(start.atZone(zone).toInstant(), until).toMillis());
    }
}
