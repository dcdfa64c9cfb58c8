package io.clusterboost.steps.internal.report;

import io.clusterboost.jobs.internal.progress.StageFigures;
import io.clusterboost.jobs.internal.progress.StepFigures;
import io.clusterboost.readers.PageLog;
import io.clusterboost.steps.Limits;
import io.clusterboost.steps.StepRun;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.Total;
import io.clusterboost.steps.internal.partition.Checkpoint;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.RejectCounts;
import io.clusterboost.steps.internal.partition.RouteTally;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.stage.Stages;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/**
 * Copies the sum of the partitions, which are the truth, into the one step execution. Its counts leave out what earlier
 * executions of the run have recorded, so that the counts of all executions add up.
 */
public final class StepMirror {

    private static final long INTERVAL_NANOS = Duration.ofMillis(400).toNanos();
    private static final int PARTITIONS_LISTED = 100;

    private final StepExecution execution;
    private final JobRepository repository;
    private final long planSize;
    private final Counters recordedEarlier;
    private final List<Total> totals;
    private final Stages stages;
    private final RunRecord record;
    private final Timeline timeline;
    private Map<String, StageFigures> calling = Map.of();
    private long refreshed = System.nanoTime();

    public StepMirror(
            StepExecution execution, JobRepository repository, long planSize, BoundStep<?, ?> step, boolean restarted) {
        this.execution = execution;
        this.repository = repository;
        this.planSize = planSize;
        this.recordedEarlier = restarted ? recordedEarlier(execution, repository) : Counters.ZERO;
        this.totals = step.totals();
        this.stages = step.stages();
        this.record = new RunRecord(execution.getExecutionContext());
        this.timeline = new Timeline(execution.getId(), record.spans());
        record.add(new StepRun.Sample(System.currentTimeMillis(), record.read().rows()));
    }

    private static Counters recordedEarlier(StepExecution current, JobRepository repository) {
        return repository.getJobExecutions(current.getJobExecution().getJobInstance()).stream()
                .flatMap(job -> job.getStepExecutions().stream())
                .filter(step -> step.getId() != current.getId())
                .filter(step -> new RunContext(step).runId().equals(new RunContext(current).runId()))
                .map(StepMirror::recorded)
                .reduce(Counters.ZERO, Counters::plus);
    }

    /** Spring Batch does not count a row as read if reading it failed. */
    private static Counters recorded(StepExecution step) {
        return Counters.ofRows(
                        step.getReadCount() + step.getReadSkipCount(), step.getWriteCount(), step.getCommitCount(), 0)
                .plus(Counters.ofRejects(new RejectCounts(
                        step.getReadSkipCount(), step.getProcessSkipCount(), step.getWriteSkipCount())));
    }

    /** The whole run's rejects, as of the last refresh. */
    public long rejected() {
        return execution.getExecutionContext().getLong(RunRecord.REJECTS, 0);
    }

    /** The whole run's written rows, as of the last refresh. */
    public long written() {
        return recordedEarlier.written() + execution.getWriteCount();
    }

    public void show(Limits limits) {
        record.put(limits);
    }

    /** The stages that call, as the next refresh shall show them. */
    public void show(Map<String, StageFigures> calls) {
        calling = calls;
    }

    public void observe(List<Partition> partitions) {
        timeline.observe(partitions, System.currentTimeMillis());
    }

    public void countTakeover(int partition) {
        timeline.lost(partition);
        ExecutionContext context = execution.getExecutionContext();
        context.putLong(StepFigures.TAKEOVERS, context.getLong(StepFigures.TAKEOVERS, 0) + 1);
    }

    /** Also how the step learns of a stop: the repository marks the execution as it saves it. */
    public boolean refreshIfDue(Supplier<List<Partition>> partitions) {
        return refreshIfDue(partitions, 1);
    }

    public boolean refreshIfDue(Supplier<List<Partition>> partitions, int slowdown) {
        boolean due = System.nanoTime() - refreshed >= INTERVAL_NANOS * slowdown;
        if (due) {
            refresh(partitions.get());
            repository.update(execution);
            repository.updateExecutionContext(execution);
            refreshed = System.nanoTime();
        }
        return due;
    }

    public void refresh(List<Partition> partitions) {
        Counters total = Partition.sumOf(partitions);
        PageLog pages = new PageLog();
        Map<String, Long> byNode = new TreeMap<>();
        for (Partition partition : partitions) {
            Checkpoint checkpoint = partition.checkpoint();

            pages.addAll(PageLog.decode(checkpoint.pages()));
            checkpoint.rowsByNode().forEach((node, rows) -> byNode.merge(node, rows, Long::sum));
        }
        execution.setReadSkipCount(
                total.rejected().read() - recordedEarlier.rejected().read());
        execution.setProcessSkipCount(
                total.rejected().process() - recordedEarlier.rejected().process());
        execution.setWriteSkipCount(
                total.rejected().write() - recordedEarlier.rejected().write());
        execution.setReadCount(total.read() - recordedEarlier.read() - execution.getReadSkipCount());
        execution.setWriteCount(total.written() - recordedEarlier.written());
        // A statement may change more rows than its range has keys.
        execution.setFilterCount(Math.max(
                0,
                execution.getReadCount()
                        - execution.getWriteCount()
                        - execution.getProcessSkipCount()
                        - execution.getWriteSkipCount()));
        execution.setCommitCount(total.commits() - recordedEarlier.commits());

        ExecutionContext context = execution.getExecutionContext();
        if (partitions.stream().allMatch(partition -> partition.state() == Partition.State.DONE)) {
            context.putDouble(StepFigures.PROGRESS, 1);
        } else if (planSize > 0) {
            context.putDouble(StepFigures.PROGRESS, Math.min(0.99, (double) total.progress() / planSize));
        }
        context.putLong(RunRecord.REJECTS, total.rejected().total());
        context.put(StepFigures.NODES, byNode);
        context.put(StepFigures.PARTITIONS, largest(partitions));
        context.put(StepFigures.TIME, millis(total));
        StageTimes times = new StageTimes(stages, total);
        context.put(StepFigures.STAGES, StageFigures.encode(times.figures(calling)));
        record.note("Route", RouteTally.describe(total));
        record.note("Hint", times.hint());
        context.put(StepFigures.PAGES, pages.summary());
        context.putLong(StepFigures.TAKEOVERS, context.getLong(StepFigures.TAKEOVERS, 0));
        Map<String, String> named = new LinkedHashMap<>();
        totals.forEach(each -> named.put(
                each.name(),
                total.totals().getOrDefault(each.name(), BigDecimal.ZERO).toPlainString()));
        context.put(StepFigures.TOTALS, named);
        observe(partitions);
        record.put(timeline);
        record.add(new StepRun.Sample(System.currentTimeMillis(), total.read()));
    }

    private static Map<String, Long> largest(List<Partition> partitions) {
        Map<String, Long> rows = new LinkedHashMap<>();
        partitions.stream()
                .sorted(Comparator.comparingLong(
                        partition -> -partition.checkpoint().tally().read()))
                .limit(PARTITIONS_LISTED)
                .sorted(Comparator.comparingInt(Partition::number))
                .forEach(partition -> rows.put(
                        String.valueOf(partition.number()),
                        partition.checkpoint().tally().read()));
        return rows;
    }

    private static Map<String, Long> millis(Counters total) {
        Map<String, Long> millis = new LinkedHashMap<>();
        millis.put("read", TimeUnit.NANOSECONDS.toMillis(total.readNanos()));
        millis.put("process", TimeUnit.NANOSECONDS.toMillis(total.processNanos()));
        Long calling = total.stageNanos().get(Counters.CALLING);
        if (calling != null) {
            millis.put(StepFigures.CALL_PHASE, TimeUnit.NANOSECONDS.toMillis(calling));
        }
        millis.put("write", TimeUnit.NANOSECONDS.toMillis(total.writeNanos()));
        millis.put("commit", TimeUnit.NANOSECONDS.toMillis(total.commitNanos()));
        return millis;
    }
}
