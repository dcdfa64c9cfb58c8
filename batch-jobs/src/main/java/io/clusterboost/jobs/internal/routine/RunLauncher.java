package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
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
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import io.clusterboost.jobs.internal.stop.LocalStops;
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

/**
 * Launches the job instances of runs, and reads from Spring Batch's tables what has become of them.
 *
 * @param lastEarlierExecution the newest execution that existed before this process could launch any
 */
record RunLauncher(Jobs jobs, JobHistory history, Owners owners, LocalStops local, long lastEarlierExecution) {

    private static final Log log = LogFactory.getLog(Routines.class);

    /** Oracle takes a thousand values in one list. */
    private static final int AT_ONCE = 500;

    /** The first attempt is the instance that the date alone identifies, as it does in the application's own launches. */
    static JobParameters ofAttempt(JobParameters dated, int attempt) {
        return attempt == 1 ? dated : Parameters.with(dated, ReservedParameters.attempt(attempt));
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
                try {
                    JobParameters dated = new JobParametersBuilder()
                            .addLocalDate(plan.parameter(), run.date())
                            .toJobParameters();
                    Jobs.Launch launch = jobs.startOnce(run.job(), ofAttempt(dated, run.attempt()));
                    ledger.replace(run.in(State.RUNNING, launched(launch), ""));
                } catch (JobRefusedException refusal) {
                    if (!refusal.isTemporary()) {
                        ledger.replace(run.in(State.FAILED, null, "Its launch was refused: " + refusal.getMessage()));
                    }
                } catch (RuntimeException failure) {
                    if (SqlErrors.isTransient(failure)) {
                        throw failure;
                    }
                    log.error("Job '%s' could not be launched for %s".formatted(run.job(), run.date()), failure);
                    ledger.replace(run.in(State.FAILED, null, "Its launch failed. The log has the cause."));
                }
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

    /** Whether a shutdown would now stop it, with nothing to resume it. */
    boolean dependsOnThisProcess(Run run) {
        return !owners.isClustered()
                && run.launched() != null
                && local.runsHere(run.launched().executionId());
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
        if (latest.status().isRunning()) {
            boolean lost = (sameExecution && run.state() == State.LOST)
                    || (!owners.isClustered() && latest.id() <= lastEarlierExecution);
            return lost
                    ? run.in(
                            State.LOST,
                            seen,
                            "An earlier process launched execution %d. If that process is gone, recover the execution and restart it."
                                    .formatted(latest.id()))
                    : run.in(State.RUNNING, seen, "");
        }
        boolean resuming = !(sameExecution && run.state() == State.FAILED) && owners.isOwned(known.instanceId());
        return resuming
                ? run.in(State.RUNNING, seen, "")
                : run.in(State.FAILED, seen, "Execution %d is %s.".formatted(latest.id(), latest.status()));
    }

    private static Run.Launched launchOf(Run run) {
        return Objects.requireNonNull(run.launched());
    }
}
