package io.clusterboost.admin.internal.schedules;

import io.clusterboost.admin.AdminException;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.launch.DeclaredParameters;
import io.clusterboost.jobs.internal.launch.SingleStarts;
import io.clusterboost.jobs.internal.stop.Owners;
import io.clusterboost.scheduler.Outcome;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.batch.core.BatchStatus;
import org.springframework.http.HttpStatus;

/** What schedules need of jobs: to launch one, and to know when it is over. */
record ScheduledRuns(Jobs launcher, SingleStarts starts, Owners owners, JobCatalog catalog) {

    /** Refuses what could never be launched, and returns the job's name. */
    String check(ScheduleConfig config) {
        if (config.isRestart()) {
            launcher.checkRestart(config.jobExecutionId(), config.parameters());
            Execution latest = latest(config.jobExecutionId());
            if (latest.isFinal()) {
                throw new AdminException(
                        HttpStatus.BAD_REQUEST,
                        "JobExecutionAlreadyCompleteException",
                        latest + " cannot be restarted. Schedule the job instead.");
            }
            refuseUnknown(
                    latest.jobName(), config.parameters(), latest.parameters().keySet());
            return latest.jobName();
        }
        String jobName = config.jobName();
        if (jobName == null || config.jobExecutionId() < 0) {
            throw JobHistory.noSuchExecution(config.jobExecutionId());
        }
        refuseUnknown(jobName, config.parameters(), Set.of());
        starts.check(jobName, FireDates.resolve(config.parameters(), LocalDate.now(ScheduleTiming.zoneOf(config))));
        return jobName;
    }

    private void refuseUnknown(String jobName, Map<String, String> given, Set<String> inherited) {
        catalog.job(jobName).ifPresent(job -> DeclaredParameters.refuseUnknown(job, given, inherited));
    }

    /** Any number of calls for one instant, on any nodes, launch one execution. */
    Jobs.Launch launch(Schedule schedule, long instant) {
        ScheduleConfig config = schedule.config();
        String key = schedule.taskName() + " " + instant;
        if (config.isRestart()) {
            return launcher.restart(latest(config.jobExecutionId()).id(), config.parameters(), key);
        }
        Map<String, String> parameters = FireDates.resolve(
                config.parameters(), LocalDate.ofInstant(Instant.ofEpochMilli(instant), schedule.zone()));
        // A schedule that recurs repeats its fixed parameters on purpose, whereas a date must not be run twice.
        return config.recurs() && parameters.equals(config.parameters()) && !starts.isInRoutine(schedule.jobName())
                ? launcher.start(schedule.jobName(), parameters, key)
                : starts.start(schedule.jobName(), parameters, key);
    }

    /** The latest execution of that one's instance. */
    Execution latest(long executionId) {
        return findLatest(executionId).orElseThrow(() -> JobHistory.noSuchExecution(executionId));
    }

    /** Empty if the history has been purged. */
    Optional<Execution> findLatest(long executionId) {
        return launcher.execution(executionId).flatMap(execution -> launcher.latestOfInstance(execution.instanceId()));
    }

    /**
     * Whether the instance of that execution is being worked on. Without a cluster, a status is all there is to go by, and
     * nobody changes that of an execution whose node has died.
     *
     * @param launchedHere whether the execution is known to have a living node
     */
    boolean isInProgress(long executionId, boolean launchedHere) {
        Optional<Execution> latest = findLatest(executionId);
        if (latest.isEmpty()) {
            return false;
        }
        boolean running = latest.get().status().isRunning();
        return owners.isClustered()
                ? owners.isOwned(latest.get().instanceId()) || (running && launchedHere)
                : running && (launchedHere || latest.get().id() != executionId);
    }

    static Outcome outcomeOf(Execution execution) {
        if (execution.status().isRunning()) {
            return Outcome.RUNNING;
        }
        return execution.status() == BatchStatus.COMPLETED ? Outcome.SUCCEEDED : Outcome.FAILED;
    }
}
