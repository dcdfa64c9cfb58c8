package io.clusterboost.jobs;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A file that came to an {@link Inbox}, and what became of it.
 *
 * @param id names this arrival, and the folder that holds the file
 * @param sha256 the digest of its content, in hexadecimal
 * @param location where its state puts it; null once it has been retried
 * @param executionId the latest execution that had this content
 * @param note why it is in this state, or empty
 */
public record InboxFile(
        String id,
        String name,
        long size,
        String sha256,
        State state,
        @Nullable String location,
        Instant arrived,
        @Nullable Instant ended,
        @Nullable Long executionId,
        String note) {

    public enum State {
        /** It has been taken, and waits for its turn. */
        WAITING,
        RUNNING,
        /** Its job's process is gone or is shutting down, and the job is about to go on. */
        RESUMING,
        /** Its job's process seems gone, and a person must recover the execution. */
        LOST,
        LOADED,
        /** An earlier file had the same content, so no job ran. */
        DUPLICATE,
        FAILED,
        /** It failed, and a later arrival has taken its place. */
        RETRIED;

        /** Whether its outcome is still to come. */
        public boolean isOpen() {
            return compareTo(LOADED) < 0;
        }
    }
}
