package io.clusterboost.batch.internal.guard;

import io.clusterboost.batch.internal.ownership.Owner;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.batch.internal.recovery.Recovery;
import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import java.time.Duration;
import java.util.Optional;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.launch.JobExecutionAlreadyRunningException;

/**
 * Holds a launch by hand until it is clear whether the instance is really running. Its owner may have just been
 * killed, or may be in its last moments with the final status already stored.
 */
record LaunchGate(Ownership ownership, Recovery recovery, RepositoryAccess access, Duration lease) {

    private static final Duration POLL = Duration.ofMillis(50);

    /** A new node judges the others only after a whole lease of its own. */
    private static final int LEASES_WAITED = 4;

    private enum Finding {
        CLEAR,
        RUNNING,
        UNDECIDED
    }

    void await(String key, String jobName) throws JobExecutionAlreadyRunningException, InterruptedException {
        long started = System.nanoTime();
        long patience = lease.multipliedBy(LEASES_WAITED).toNanos();
        Look look = new Look(key, started);
        while (true) {
            Finding finding = Backoff.retry(access.patience(), look::again);
            if (finding == Finding.CLEAR) {
                return;
            }
            if (finding == Finding.RUNNING || System.nanoTime() - started > patience) {
                throw new JobExecutionAlreadyRunningException(
                        "This instance of job '" + jobName + "' is already running");
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    private final class Look {

        private final String key;
        private final long started;
        private boolean seenRunning;

        Look(String key, long started) {
            this.key = key;
            this.started = started;
        }

        Finding again() {
            Owner owner = ownership.store().find(key).orElse(null);
            if (owner == null || owner.nodeId() == null) {
                // An owner that was running and has let go in good order was alive: it won this launch.
                return owner == null && seenRunning ? Finding.RUNNING : Finding.CLEAR;
            }
            Optional<Duration> silence = owner.ours() ? ownership.silenceIfGone(owner) : Optional.empty();
            if (silence.isPresent()) {
                seenRunning = false;
                recovery.close(owner, silence.get());
                return Finding.UNDECIDED;
            }
            // Whoever recovers the instance, or ends its execution, lets go in a moment.
            boolean passing = owner.silence() != null || hasEnded(owner);
            if (owner.silence() != null) {
                seenRunning = false;
            } else if (!passing) {
                seenRunning = true;
            }
            return !passing && (!owner.ours() || isHeardOfLately(owner)) ? Finding.RUNNING : Finding.UNDECIDED;
        }

        private boolean hasEnded(Owner owner) {
            Long id = owner.executionId();
            JobExecution execution = id == null ? null : access.repository().getJobExecution(id);
            return execution != null && !execution.isRunning();
        }

        private boolean isHeardOfLately(Owner owner) {
            return ownership.wasHeardOfWithin(owner, Duration.ofNanos(System.nanoTime() - started));
        }
    }
}
