package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.Inbox;
import io.clusterboost.jobs.InboxFile.State;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.inbox.Arrival.Outcome;
import io.clusterboost.jobs.internal.parameters.Parameters;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import io.clusterboost.jobs.internal.stop.Owners;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;

/**
 * Launches one job instance for each content. The content's digest identifies the instance, so Spring Batch's unique key
 * decides between files and between nodes. An execution's parameter tells which file it has.
 */
record ContentLauncher(Jobs jobs, Owners owners, String job, ArrivalTable table) {

    static Optional<Parcel> parcelOf(Execution execution) {
        return Parcel.at(execution.parameters().getOrDefault(Inbox.FILE, ""));
    }

    /** Any node may do this any number of times. */
    Outcome launch(Arrival arrival, String location) {
        // The job's history may have been deleted.
        Optional<Arrival> loaded = table.loaded(arrival.digest());
        if (loaded.isPresent()) {
            return loaded.get()
                    .outcome()
                    .in(State.DUPLICATE, sameAs(loaded.get().parcel()));
        }
        JobParameters first = new JobParametersBuilder()
                .addString(Inbox.FILE, location, false)
                .addString(ReservedParameters.INBOX, table.inbox())
                .addString(ReservedParameters.CONTENT, arrival.digest())
                .toJobParameters();
        int attempt = 1;
        while (true) {
            long instanceId = jobs.startOnce(job, Parameters.with(first, ReservedParameters.attempt(attempt)))
                    .instanceId();
            boolean inProgress = jobs.isInProgress(instanceId);
            Execution latest = jobs.latestOfInstance(instanceId).orElseThrow();
            Parcel owner = parcelOf(latest).orElse(new Parcel("", "another file"));
            if (owner.equals(arrival.parcel())) {
                return Outcome.of(State.RUNNING, latest, "");
            }
            Optional<Arrival> earlier = table.find(owner.id());
            if (inProgress
                    || latest.status().isRunning()
                    || latest.status() == BatchStatus.COMPLETED
                    || earlier.filter(other -> cameDuring(other, arrival)).isPresent()) {
                return Outcome.of(State.DUPLICATE, latest, sameAs(owner));
            }
            earlier.filter(other -> other.state() == State.FAILED)
                    .ifPresent(other -> table.change(
                            other,
                            other.outcome().in(State.RETRIED, other.outcome().note())));
            if (latest.status() == BatchStatus.ABANDONED) {
                attempt++;
            } else {
                Optional<Jobs.Launch> restart = restart(latest, arrival, location);
                if (restart.isPresent()) {
                    return new Outcome(State.RUNNING, instanceId, restart.get().executionId(), "");
                }
            }
        }
    }

    /** What has become of a file whose job was launched. */
    Outcome observe(Arrival arrival) {
        Outcome known = arrival.outcome();
        long instanceId = Objects.requireNonNull(known.instanceId());
        // In this order, or a job that resumes and ends in between would count as failed.
        boolean inProgress = jobs.isInProgress(instanceId);
        Execution latest = jobs.latestOfInstance(instanceId).orElse(null);
        if (latest == null) {
            return known.in(State.FAILED, "Its job's records were deleted before the outcome was read.");
        }
        if (!parcelOf(latest).equals(Optional.of(arrival.parcel()))) {
            return known.in(State.RETRIED, "");
        }
        if (latest.status() == BatchStatus.COMPLETED) {
            return Outcome.of(State.LOADED, latest, "");
        }
        boolean goesOn = inProgress || latest.status().isRunning();
        if (Objects.equals(known.executionId(), latest.id())
                && (goesOn || (known.state() == State.RESUMING && !owners.isClustered()))) {
            return known;
        }
        return goesOn
                ? Outcome.of(State.RUNNING, latest, "")
                : Outcome.of(State.FAILED, latest, "Execution %d is %s.".formatted(latest.id(), latest.status()));
    }

    /** Only a file that is sent after a failure asks for another try. */
    private static boolean cameDuring(Arrival earlier, Arrival later) {
        return earlier.state() != State.WAITING && (earlier.ended() == null || earlier.ended() > later.arrived());
    }

    /** Empty if another restart came first. */
    private Optional<Jobs.Launch> restart(Execution failed, Arrival arrival, String location) {
        try {
            return Optional.of(jobs.restart(
                    failed.id(), Map.of(Inbox.FILE, location), arrival.parcel().id()));
        } catch (JobRefusedException refusal) {
            if (refusal.reason() != JobRefusedException.Reason.NOT_LATEST) {
                throw refusal;
            }
            return Optional.empty();
        }
    }

    private static String sameAs(Parcel earlier) {
        return "Its content came before, as " + earlier.name() + ".";
    }
}
