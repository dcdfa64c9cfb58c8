package io.clusterboost.scheduler.internal.spring;

import io.clusterboost.scheduler.AbstractElectedDecorator;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Gating;
import io.clusterboost.scheduler.internal.support.Singletons;
import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.context.ApplicationContext;
import org.springframework.scheduling.config.ScheduledTaskHolder;

/** Compares what Spring says it has scheduled with what has passed a gate. */
public record UngatedTasks(ElectionSchedules schedules, Gating gating) {

    /** Lists the context's tasks that have passed no gate as per-node, and returns those that were not meant to be. */
    Set<String> list(ApplicationContext context) {
        List<ElectionSchedules> gates = Stream.concat(
                        Stream.of(schedules),
                        Singletons.of(context, AbstractElectedDecorator.class).flatMap(ElectionSchedules::behind))
                .toList();
        Set<String> unintended = new TreeSet<>();
        Singletons.of(context, ScheduledTaskHolder.class)
                .flatMap(holder -> holder.getScheduledTasks().stream())
                .map(scheduled -> scheduled.getTask().getRunnable())
                .filter(task -> gates.stream().noneMatch(gate -> gate.tasks().isGated(task)))
                .forEach(task -> {
                    Optional<TaskSource> named = TaskSource.of(task);
                    TaskSource source = named.orElseGet(() -> TaskSource.ofUnnamed(task));
                    Optional<TaskOptions> perCluster = named.isPresent()
                            ? source.options(gating)
                            : gating.optionsFor(source.name(), source.places());
                    schedules.tasks().addPerNode(source.name());
                    perCluster.ifPresent(wanted -> unintended.add(source.name()));
                });
        return unintended;
    }
}
