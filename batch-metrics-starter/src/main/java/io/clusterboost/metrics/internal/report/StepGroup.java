package io.clusterboost.metrics.internal.report;

import io.clusterboost.jobs.internal.progress.StepFigures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.springframework.batch.core.step.StepExecution;

/**
 * A step as its user thinks of it. Spring Batch gives each partition of a stock partitioned step an execution of its
 * own, and adding those to their manager's would count every row twice.
 */
public record StepGroup(StepExecution step, List<StepExecution> workers) {

    public static List<StepGroup> of(Collection<StepExecution> executions) {
        List<StepGroup> groups = new ArrayList<>();
        for (StepExecution execution : executions) {
            managerOf(execution, groups)
                    .ifPresentOrElse(
                            manager -> manager.workers().add(execution),
                            () -> groups.add(new StepGroup(execution, new ArrayList<>())));
        }
        return groups;
    }

    /** A worker is named {@code step:partition}, after its manager or after the worker step, and comes later. */
    private static Optional<StepGroup> managerOf(StepExecution execution, List<StepGroup> earlier) {
        String name = execution.getStepName();
        List<StepGroup> managers = earlier.stream()
                .filter(group -> name.contains(":") && new StepFigures(group.step()).managesPartitions())
                .toList();
        return managers.stream()
                .filter(group -> name.startsWith(group.name() + ":"))
                .reduce((first, later) -> later)
                .or(() -> managers.stream().reduce((first, later) -> later));
    }

    public String name() {
        return step.getStepName();
    }

    /** A manager's own counts stay at zero until its workers have ended. */
    public long count(ToLongFunction<StepExecution> counter) {
        return workers.isEmpty()
                ? counter.applyAsLong(step)
                : workers.stream().mapToLong(counter).sum();
    }

    public Stream<StepFigures> figures() {
        return Stream.concat(Stream.of(step), workers.stream()).map(StepFigures::new);
    }

    public Map<String, Long> rowsByPartition() {
        Map<String, Long> rows = new StepFigures(step).rowsByPartition();
        for (StepExecution worker : workers) {
            rows.put(worker.getStepName().substring(worker.getStepName().lastIndexOf(':') + 1), worker.getReadCount());
        }
        return rows;
    }
}
