package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.JobsAutoConfiguration;
import io.clusterboost.jobs.Routine;
import io.clusterboost.jobs.internal.due.RoutinePlan;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.launch.JobEvents;
import io.clusterboost.jobs.internal.launch.LoneResumer;
import io.clusterboost.jobs.internal.launch.LoneWatch;
import io.clusterboost.jobs.internal.stop.LocalStops;
import io.clusterboost.jobs.internal.stop.Owners;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Wires routines. An application that declares none gets no table and no thread. */
@AutoConfiguration(after = JobsAutoConfiguration.class)
@ConditionalOnBean(Routine.class)
final class RoutinesAutoConfiguration {

    @Bean
    RunLauncher batchRunLauncher(Jobs jobs, JobHistory history, Owners owners) {
        return new RunLauncher(jobs, history, owners);
    }

    @Bean
    RoutineKeeper batchRoutineKeeper(
            List<Routine> routines,
            RunLauncher launcher,
            LocalStops local,
            LoneResumer resumer,
            ObjectProvider<Clock> clock,
            JobEvents events,
            Environment environment) {
        Sql sql = launcher.history().tables().sql();
        LedgerStore.SCHEMA.ensureUsable(sql.dataSource());
        List<RoutineDriver> drivers = routines.stream()
                .map(RoutinePlan.class::cast)
                .sorted(Comparator.comparing(RoutinePlan::name))
                .map(plan -> {
                    LedgerStore store = new LedgerStore(sql, plan.name());
                    LoneWatch lost = new LoneWatch(launcher.owners(), local, resumer);
                    return new RoutineDriver(plan, store, launcher, lost, clock.getIfUnique(), events::publish);
                })
                .toList();
        return new RoutineKeeper(drivers, environment.getProperty("batch.run-routines", Boolean.class, true));
    }

    @Bean
    RoutineDesk clusterBoostRoutines(RoutineKeeper keeper, RunLauncher launcher) {
        return new RoutineDesk(keeper, launcher, null, null);
    }

    @Bean
    HandStarts batchHandStarts(RoutineKeeper keeper, RunLauncher launcher) {
        return new HandStarts(keeper, launcher);
    }

    /** Late, since a job registry is filled only once all beans exist. */
    @Bean
    SmartInitializingSingleton batchRoutineStart(
            RoutineKeeper keeper, JobCatalog catalog, ObjectProvider<MeterRegistry> meters) {
        return () -> {
            check(keeper.drivers().stream().map(RoutineDriver::plan).toList(), catalog.names());
            keeper.drivers().forEach(RoutineDriver::join);
            meters.ifUnique(registry -> keeper.drivers().forEach(driver -> RoutineMeters.register(driver, registry)));
        };
    }

    private static void check(List<RoutinePlan> routines, Set<String> known) {
        Set<String> names = new HashSet<>();
        Map<String, String> owners = new HashMap<>();
        for (RoutinePlan routine : routines) {
            if (!names.add(routine.name())) {
                throw new SetupException("Two routines are named '" + routine.name() + "'.", "Rename one of them.");
            }
            for (String job : routine.jobs()) {
                if (!known.contains(job)) {
                    throw new SetupException(
                            "Routine '%s' has the job '%s', which is unknown. Known: %s"
                                    .formatted(routine.name(), job, known),
                            "Declare the job as a bean.");
                }
                String other = owners.put(job, routine.name());
                if (other != null) {
                    throw new SetupException(
                            "Job '%s' is in the routines '%s' and '%s', which would share its instances."
                                    .formatted(job, other, routine.name()),
                            "Join the routines, or give one of them a job of another name.");
                }
            }
        }
    }
}
