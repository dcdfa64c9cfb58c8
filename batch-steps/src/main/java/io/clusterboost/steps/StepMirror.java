package io.clusterboost.steps;

import io.clusterboost.readers.PageLog;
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
final class StepMirror {

    private static final long INTERVAL_NANOS = Duration.ofMillis(400).toNanos();
    private static final int PARTITIONS_LISTED = 100;
    private static final String REJECTS = "clusterboost.rejects";
    private static final String TAKEOVERS = "clusterboost.takeovers";

    private final StepExecution execution;
    private final JobRepository repository;
    private final long planSize;
    private final Tally recordedEarlier;
    private long refreshed = System.nanoTime();

    StepMirror(StepExecution execution, JobRepository repository, long planSize, boolean restarted) {
        this.execution = execution;
        this.repository = repository;
        this.planSize = planSize;
        this.recordedEarlier = restarted ? recordedEarlier(execution, repository) : Tally.ZERO;
    }

    private static Tally recordedEarlier(StepExecution current, JobRepository repository) {
        return repository.getJobExecutions(current.getJobExecution().getJobInstance()).stream()
                .flatMap(job -> job.getStepExecutions().stream())
                .filter(step -> step.getId() != current.getId())
                .filter(step -> new RunContext(step).runId().equals(new RunContext(current).runId()))
                .map(StepMirror::recorded)
                .reduce(Tally.ZERO, Tally::plus);
    }

    /** Spring Batch does not count a row as read if reading it failed. */
    private static Tally recorded(StepExecution step) {
        return Tally.ofRows(
                        step.getReadCount() + step.getReadSkipCount(), step.getWriteCount(), step.getCommitCount(), 0)
                .plus(Tally.ofRejects(new RejectCounts(
                        step.getReadSkipCount(), step.getProcessSkipCount(), step.getWriteSkipCount())));
    }

    /** The whole run's rejects, as of the last refresh. */
    long rejected() {
        return execution.getExecutionContext().getLong(REJECTS, 0);
    }

    void countTakeover() {
        ExecutionContext context = execution.getExecutionContext();
        context.putLong(TAKEOVERS, context.getLong(TAKEOVERS, 0) + 1);
    }

    /** Also how the step learns of a stop: the repository marks the execution as it saves it. */
    void refreshIfDue(Supplier<List<Partition>> partitions) {
        if (System.nanoTime() - refreshed >= INTERVAL_NANOS) {
            refresh(partitions.get());
            repository.update(execution);
            repository.updateExecutionContext(execution);
            refreshed = System.nanoTime();
        }
    }

    void refresh(List<Partition> partitions) {
        Tally total = Tally.ZERO;
        PageLog pages = new PageLog();
        Map<String, Long> byNode = new TreeMap<>();
        for (Partition partition : partitions) {
            Checkpoint checkpoint = partition.checkpoint();
            total = total.plus(checkpoint.tally());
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
        execution.setFilterCount(execution.getReadCount()
                - execution.getWriteCount()
                - execution.getProcessSkipCount()
                - execution.getWriteSkipCount());
        execution.setCommitCount(total.commits() - recordedEarlier.commits());

        ExecutionContext context = execution.getExecutionContext();
        if (partitions.stream().allMatch(partition -> partition.state() == Partition.State.DONE)) {
            context.putDouble("clusterboost.progress", 1);
        } else if (planSize > 0) {
            context.putDouble("clusterboost.progress", Math.min(0.99, (double) total.progress() / planSize));
        }
        context.putLong(REJECTS, total.rejected().total());
        context.put("clusterboost.nodes", byNode);
        context.put("clusterboost.partitions", largest(partitions));
        context.put("clusterboost.time", millis(total));
        context.put(PageLog.CONTEXT_KEY, pages.summary());
        context.putLong(TAKEOVERS, context.getLong(TAKEOVERS, 0));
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

    private static Map<String, Long> millis(Tally total) {
        Map<String, Long> millis = new LinkedHashMap<>();
        millis.put("read", TimeUnit.NANOSECONDS.toMillis(total.readNanos()));
        millis.put("process", TimeUnit.NANOSECONDS.toMillis(total.processNanos()));
        millis.put("write", TimeUnit.NANOSECONDS.toMillis(total.writeNanos()));
        millis.put("commit", TimeUnit.NANOSECONDS.toMillis(total.commitNanos()));
        return millis;
    }
}
