package io.clusterboost.scheduler.internal.boot;

import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.LocalTask;
import io.clusterboost.scheduler.internal.fires.TaskRegistry;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Meters that read this node's memory, so that a scrape costs the store nothing and works through its outage. */
public record LeaderMeters(ElectionSchedules schedules) implements MeterBinder {

    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge.builder("leader.elected", schedules, node -> node.isLeader() ? 1 : 0)
                .description("1 while this node leads")
                .register(registry);
        Map<LocalTask, List<Meter>> meters = new HashMap<>();
        schedules.tasks().observe(new TaskRegistry.Observer() {
            @Override
            public void added(LocalTask task) {
                meters.put(task, register(task, registry));
            }

            @Override
            public void removed(LocalTask task) {
                Objects.requireNonNull(meters.remove(task)).forEach(registry::remove);
            }
        });
    }

    private List<Meter> register(LocalTask task, MeterRegistry registry) {
        List<Meter> meters = new ArrayList<>();
        meters.add(TimeGauge.builder("leader.task.overdue", task, TimeUnit.MILLISECONDS, this::overdueMillis)
                .description("How long the task's next fire has been due without starting")
                .tag("task", task.name)
                .register(registry));
        meters.add(FunctionTimer.builder(
                        "leader.task.lateness",
                        task.counts,
                        counts -> counts.started.get(),
                        counts -> counts.latenessMillis.doubleValue(),
                        TimeUnit.MILLISECONDS)
                .description("Time from the scheduled instant to the start of a run")
                .tag("task", task.name)
                .register(registry));
        meters.add(fires(task, "dropped", task.counts.dropped, registry));
        for (Outcome outcome : List.of(Outcome.SUCCEEDED, Outcome.FAILED, Outcome.VETOED, Outcome.CUT_SHORT)) {
            meters.add(fires(task, outcome.name().toLowerCase(Locale.ROOT), task.counts.ended(outcome), registry));
        }
        return meters;
    }

    private static Meter fires(LocalTask task, String outcome, AtomicLong count, MeterRegistry registry) {
        return FunctionCounter.builder("leader.task.fires", count, AtomicLong::doubleValue)
                .description("Fires by how they ended")
                .tags("task", task.name, "outcome", outcome)
                .register(registry);
    }

    private double overdueMillis(LocalTask task) {
        return (double) Math.max(0, schedules.store().now() - task.dueSince);
    }
}
