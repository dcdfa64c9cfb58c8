package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jobs.RoutineRun.State;
import io.clusterboost.jobs.internal.due.Agenda;
import io.clusterboost.jobs.internal.due.Ledger;
import io.clusterboost.jobs.internal.due.RoutinePlan;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Supplier;

/** Shows each routine as this node last read it, so all nodes show the same and a scrape asks no database. */
final class RoutineMeters {

    private RoutineMeters() {}

    static void register(RoutineDriver driver, MeterRegistry registry) {
        RoutinePlan plan = driver.plan();
        Supplier<Ledger> ledger = driver.store()::lastRead;
        Gauge.builder("clusterboost.routine.late", () -> new Agenda(plan, ledger.get()).lateDates(driver.localTime()))
                .description("Dates that are past their deadline and not done")
                .tag("routine", plan.name())
                .register(registry);
        Gauge.builder("clusterboost.routine.stuck", () -> stuck(plan, ledger.get()))
                .description("Runs that have failed or are lost, and wait for a person")
                .tag("routine", plan.name())
                .register(registry);
        if (plan.timetable().deadline() != null) {
            Gauge.builder(
                            "clusterboost.routine.deadline",
                            () -> new Agenda(plan, ledger.get())
                                    .nextDeadline()
                                    .map(deadline -> (double) deadline.getEpochSecond())
                                    .orElse(Double.NaN))
                    .description("The deadline of the oldest date that is not done, since the epoch")
                    .baseUnit("seconds")
                    .tag("routine", plan.name())
                    .register(registry);
        }
        for (String job : plan.jobs()) {
            Gauge.builder("clusterboost.routine.last.success", () -> lastSuccess(ledger.get(), job))
                    .description("When the job last completed, since the epoch, or 0")
                    .baseUnit("seconds")
                    .tags("routine", plan.name(), "job.name", job)
                    .register(registry);
        }
    }

    private static long stuck(RoutinePlan plan, Ledger ledger) {
        return ledger.open().stream()
                .filter(run -> plan.graph().has(run.job()))
                .filter(run -> run.state() == State.FAILED || run.state() == State.LOST)
                .count();
    }

    private static double lastSuccess(Ledger ledger, String job) {
        Ledger.Mark mark = ledger.marks().get(job);
        return mark == null ? 0 : mark.lastSuccess() / 1000.0;
    }
}
