package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.RoutineRun.State;
import io.clusterboost.jobs.Routines;
import io.clusterboost.jobs.internal.due.Ledger;
import io.clusterboost.jobs.internal.due.RoutinePlan;
import io.clusterboost.jobs.internal.due.Run;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.launch.EarlierStarts;
import io.clusterboost.jobs.internal.launch.OwnLaunch;
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import io.clusterboost.jobs.internal.stop.Owners;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;

/** Launches the job instances of runs, and reads from Spring Batch's tables what has become of them. */
record RunLauncher(Jobs jobs, JobHistory history, Owners owners) {

    private static final Log log = LogFactory.getLog(Routines.class);

    /** Oracle takes a thousand values in one list. */
    private static final int AT_ONCE = 500;

    /** The first attempt is the instance that the date alone identifies, as it does in the application's own launches. */
    Jobs.Launch launch(String job, JobParameters dated, int attempt) {
        return attempt == 1
                ? new EarlierStarts(jobs, history).startOnce(job, dated, dated.getIdentifyingParameters())
                : jobs.startOnce(job, Parameters.with(dated, ReservedParameters.attempt(attempt)));
    }

    static Run.Launched launched(Jobs.Launch launch) {
        return new Run.Launched(launch.instanceId(), launch.executionId(), null, null);
    }

    /** For the runs that are stored as running. Any node may do this any number of times, and one execution results. */
    void launchMissing(RoutinePlan plan, Ledger ledger) {
        for (Run run : ledger.open()) {
            if (run.state() == State.RUNNING
                    && run.launched() == null
                    && plan.graph().has(run.job())) {
                JobParameters dated = new JobParametersBuilder()
                        .addLocalDate(plan.parameter(), run.date())
                        .toJobParameters();
                OwnLaunch.tryOnce(
                                "Job '%s' could not be launched for %s".formatted(run.job(), run.date()),
                                () -> run.in(State.RUNNING, launched(launch(run.job(), dated, run.attempt())), ""),
                                note -> run.in(State.FAILED, null, note))
                        .ifPresent(ledger::replace);
            }
        }
    }

    /** Also for failed runs, since anyone may restart their executions. */
    void observe(Ledger ledger) {
        List<Run> launched =
                ledger.open().stream().filter(run -> run.launched() != null).toList();
        for (int from = 0; from < launched.size(); from += AT_ONCE) {
            List<Run> some = launched.subList(from, Math.min(from + AT_ONCE, launched.size()));
            Map<Long, Execution> latest = history.latestSince(some.stream()
                    .map(RunLauncher::launchOf)
                    .collect(Collectors.toMap(Run.Launched::instanceId, Run.Launched::executionId, Math::min)));
            for (Run run : some) {
                Run seen = observed(run, latest.get(launchOf(run).instanceId()));
                if (!seen.equals(run)) {
                    ledger.replace(seen);
                }
            }
        }
    }

    /** So that nobody restarts an attempt that the routine has gone on without. */
    void giveUp(Run run) {
        if (run.state() == State.FAILED && run.launched() != null) {
            jobs.latestOfInstance(run.launched().instanceId())
                    .filter(latest -> latest.status() != BatchStatus.ABANDONED)
                    .ifPresent(latest -> {
                        if (latest.status() == BatchStatus.COMPLETED) {
                            throw new JobRefusedException(Reason.WRONG_STATE, latest + " has just completed");
                        }
                        jobs.abandon(latest.id());
                    });
        }
    }

    static void warnOfTrouble(RoutinePlan plan, List<Run> changed) {
        changed.stream()
                .filter(run -> run.state() == State.FAILED || run.state() == State.LOST)
                .forEach(run -> log.warn("In routine '%s', job '%s' is %s for %s. %s"
                        .formatted(plan.name(), run.job(), run.state(), run.date(), run.note())));
    }

    private Run observed(Run run, @Nullable Execution latest) {
        Run.Launched known = launchOf(run);
        if (latest == null) {
            return run.state() == State.FAILED
                    ? run
                    : run.in(State.FAILED, known, "Its records were deleted before its outcome was read.");
        }
        Run.Launched seen = new Run.Launched(
                known.instanceId(),
                latest.id(),
                known.started() != null ? known.started() : latest.startTime(),
                latest.endTime());
        boolean sameExecution = latest.id() == known.executionId();
        if (latest.status() == BatchStatus.COMPLETED) {
            return run.in(State.COMPLETED, seen, "");
        }
        boolean running = latest.status().isRunning();
        if (sameExecution && run.state() == (running ? State.LOST : State.FAILED)) {
            return run.in(run.state(), seen, latest.status() == BatchStatus.ABANDONED ? ending(latest) : run.note());
        }
        if (sameExecution && run.state() == State.RESUMING && !owners.isClustered()) {
            return run.in(State.RESUMING, seen, run.note());
        }
        return running || owners.isOwned(known.instanceId())
                ? run.in(State.RUNNING, seen, "")
                : run.in(State.FAILED, seen, ending(latest));
    }

    private static String ending(Execution execution) {
        return "Execution %d is %s.".formatted(execution.id(), execution.status());
    }

    private static Run.Launched launchOf(Run run) {
        return Objects.requireNonNull(run.launched());
    }
}
