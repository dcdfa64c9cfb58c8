package io.clusterboost.jobs;

import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * One job of a routine on one business date.
 *
 * @param attempt 1, and one more each time that it is run again. A restart continues the same attempt.
 * @param executionId the attempt's latest execution, whose records may have been deleted since
 * @param note what it waits for, or why it needs a person; otherwise empty
 */
public record RoutineRun(
        LocalDate date,
        String job,
        State state,
        Origin origin,
        int attempt,
        @Nullable Long executionId,
        @Nullable Instant started,
        @Nullable Instant ended,
        String note) {

    public enum State {
        WAITING,
        /** Also while a cluster moves it to another node. */
        RUNNING,
        /** Its process is gone or is shutting down, there is no cluster, and it goes on by itself if that is safe. */
        RESUMING,
        /** It failed, was stopped or could not be launched. */
        FAILED,
        /** Its process is gone, there is no cluster, and it is not safe to go on unasked. */
        LOST,
        COMPLETED,
        PASSED_OVER,
        /** It fell due in an outage, beyond the limit of the catch-up. */
        MISSED,
        /** Its backfill was cancelled before it started. */
        CANCELLED;

        /** Whether it holds back the jobs that depend on it. */
        public boolean isOpen() {
            return this == WAITING || this == RUNNING || this == RESUMING || this == FAILED || this == LOST;
        }
    }

    /** Why it runs. The dates of one origin do not wait for those of another. */
    public enum Origin {
        SCHEDULE,
        BACKFILL,
        BY_HAND
    }
}
