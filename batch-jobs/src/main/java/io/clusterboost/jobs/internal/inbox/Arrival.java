package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.InboxFile.State;
import org.jspecify.annotations.Nullable;

/**
 * The stored row of a file that an inbox has taken, with times in milliseconds since the epoch.
 *
 * @param revision a change is stored only if the row still has this one
 * @param pulse is raised by the process that runs its job, where there is no cluster
 */
record Arrival(
        Parcel parcel,
        long size,
        String digest,
        long arrived,
        @Nullable Long ended,
        Outcome outcome,
        long revision,
        long pulse) {

    /** What has become of the file so far. */
    record Outcome(
            State state,
            @Nullable Long instanceId,
            @Nullable Long executionId,
            String note) {

        static Outcome of(State state, Execution execution, String note) {
            return new Outcome(state, execution.instanceId(), execution.id(), note);
        }

        static Outcome failed(String note) {
            return new Outcome(State.FAILED, null, null, note);
        }

        Outcome in(State next, String why) {
            return new Outcome(next, instanceId, executionId, why);
        }
    }

    State state() {
        return outcome.state();
    }
}
