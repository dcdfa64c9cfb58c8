package io.clusterboost.admin.internal.schedules;

import io.clusterboost.admin.internal.secrets.FailureReasons;
import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.scheduler.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;

/**
 * One fire of a schedule, from the launch to the end of the job, so that the next fire neither overlaps it nor counts its
 * delay from too early. Every step is safe to repeat: the next leader takes up a fire whose node was lost.
 */
final class Firing {

    /** @param leaving whether this node is shutting down */
    record Means(ScheduleStore store, ScheduledRuns jobs, Secrets secrets, String node, BooleanSupplier leaving) {}

    private static final Log log = LogFactory.getLog(Firing.class);
    private static final Duration PATIENCE = Duration.ofDays(365);
    private static final long FIRST_PAUSE_MILLIS = 20;
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    private final Means means;
    private final ScheduleStore store;
    private final ScheduledRuns jobs;
    private final String id;
    private final long instant;
    private boolean launchedHere;

    Firing(Means means, String id, long instant) {
        this.means = means;
        this.store = means.store();
        this.jobs = means.jobs();
        this.id = id;
        this.instant = instant;
    }

    /** @throws InterruptedException to leave the rest to the next leader */
    Outcome run() throws InterruptedException {
        Optional<Schedule> found = patiently(() -> store.find(id));
        if (found.isEmpty()) {
            return Outcome.VETOED;
        }
        Schedule schedule = found.get();
        try {
            Optional<Long> launched = launchedEarlier(schedule);
            if (launched.isEmpty()) {
                launched = launch(schedule);
            }
            return launched.isEmpty() ? Outcome.VETOED : follow(schedule, launched.get());
        } catch (RuntimeException failure) {
            String reason = failure instanceof JobRefusedException ? failure.getMessage() : failure.toString();
            return end(
                    schedule,
                    Outcome.FAILED,
                    means.secrets()
                            .mask(String.valueOf(reason), schedule.config().parameters()));
        }
    }

    private Optional<Long> launchedEarlier(Schedule schedule) {
        return Optional.ofNullable(schedule.lastFire())
                .filter(fire -> fire.scheduledAt() == instant)
                .map(Schedule.LastFire::executionId);
    }

    /** Empty if the schedule was cancelled first, or this fire is passed over. */
    private Optional<Long> launch(Schedule schedule) throws InterruptedException {
        ScheduleConfig config = schedule.config();
        List<Long> earlier = config.isRestart() ? List.of(config.jobExecutionId()) : schedule.executionIds();
        // Its fire is over, but someone may have restarted it.
        boolean waited = !earlier.isEmpty() && waitedFor(schedule, earlier.get(earlier.size() - 1));
        Optional<Execution> over = config.isRestart()
                ? Optional.of(patiently(() -> jobs.latest(config.jobExecutionId())))
                        .filter(Execution::isFinal)
                : Optional.empty();
        if (over.isPresent() || (waited && config.isCalendar())) {
            record(() -> store.beginFire(id, instant, means.node()));
            end(
                    schedule,
                    Outcome.VETOED,
                    over.map(last -> last + " needs no restart")
                            .orElse("Its time passed while an earlier run went on"));
            return Optional.empty();
        }
        Optional<Jobs.Launch> launch = patiently(() -> store.beginFire(id, instant, means.node())
                ? Optional.of(jobs.launch(schedule, instant))
                : Optional.empty());
        if (launch.isPresent()) {
            launchedHere = !launch.get().repeated();
            record(() -> store.recordLaunch(schedule, instant, launch.get().executionId()));
        }
        return launch.map(Jobs.Launch::executionId);
    }

    /** Says what it waits for, since without a cluster that may be an execution whose node is gone. */
    private boolean waitedFor(Schedule schedule, long executionId) throws InterruptedException {
        if (!patiently(() -> jobs.isInProgress(executionId, false))) {
            return false;
        }
        String note = "It waits for execution "
                + patiently(() -> jobs.latest(executionId)).id() + ". Recover that if its node is gone.";
        log.warn("Schedule %s of job '%s': %s".formatted(id, schedule.jobName(), note));
        record(() -> store.beginFire(id, instant, means.node()));
        record(() -> store.recordOutcome(id, instant, Outcome.RUNNING, note));
        awaitEnd(executionId);
        return true;
    }

    private Outcome follow(Schedule schedule, long executionId) throws InterruptedException {
        awaitEnd(executionId);
        Execution last = patiently(() -> jobs.latest(executionId));
        if (last.status().isRunning()) {
            end(schedule, Outcome.CUT_SHORT, last + " has lost its node. Recover it, then restart or abandon it.");
            // To the scheduler the fire is over, or it would be taken up again.
            return Outcome.FAILED;
        }
        return last.status() == BatchStatus.COMPLETED
                ? end(schedule, Outcome.SUCCEEDED, null)
                : end(
                        schedule,
                        Outcome.FAILED,
                        (last + " did not complete. " + FailureReasons.reason(last, means.secrets())).strip());
    }

    private Outcome end(Schedule schedule, Outcome outcome, @Nullable String error) throws InterruptedException {
        if (error != null) {
            log.warn("Schedule %s of job '%s': %s".formatted(id, schedule.jobName(), error));
        }
        record(() -> store.recordOutcome(id, instant, outcome, error));
        ScheduleConfig config = schedule.config();
        if (config.isRestart()
                && patiently(() -> jobs.findLatest(config.jobExecutionId())
                        .map(Execution::isFinal)
                        .orElse(true))) {
            record(() -> store.end(id, Schedule.Status.DONE));
        }
        return outcome;
    }

    private void awaitEnd(long executionId) throws InterruptedException {
        long pause = FIRST_PAUSE_MILLIS;
        while (patiently(() -> jobs.isInProgress(executionId, launchedHere))) {
            // Without a cluster, no successor could tell that the job still runs here.
            if (jobs.owners().isClustered() || !launchedHere) {
                giveWayIfLeaving();
            }
            Thread.sleep(pause);
            pause = Math.min(pause * 3 / 2, LONGEST_PAUSE_MILLIS);
        }
    }

    private void record(Runnable change) throws InterruptedException {
        patiently(() -> {
            change.run();
            return true;
        });
    }

    /** Waits out an outage of the database, and a launcher that is busy. */
    private <T> T patiently(Supplier<T> step) throws InterruptedException {
        try {
            return new Backoff(
                            PATIENCE,
                            failure -> mayPass(failure) && !means.leaving().getAsBoolean())
                    .retry(step);
        } catch (RuntimeException failure) {
            if (mayPass(failure)) {
                Thread.interrupted();
                throw new InterruptedException("The fire is left unfinished after "
                        + failure.getClass().getSimpleName());
            }
            throw failure;
        }
    }

    private void giveWayIfLeaving() throws InterruptedException {
        if (means.leaving().getAsBoolean()) {
            throw new InterruptedException("This node is shutting down");
        }
    }

    private static boolean mayPass(Throwable failure) {
        return failure instanceof JobRefusedException refusal ? refusal.isTemporary() : SqlErrors.isTransient(failure);
    }
}
