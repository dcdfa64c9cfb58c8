package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.nodes.Silences;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.stop.LocalStops;
import io.clusterboost.jobs.internal.stop.Owners;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.BatchStatus;

/**
 * Without a cluster, notices the jobs of one routine or inbox whose process is gone, and lets them go on. A process raises
 * the pulse of the jobs that it executes, since its successor may start before it has ended. That a job is to resume is
 * stored before its execution is touched, so a crash in between loses nothing. Not thread-safe.
 */
public final class LoneWatch {

    private static final Log log = LogFactory.getLog(Jobs.class);
    private static final Duration BEAT = Duration.ofSeconds(1);
    private static final Duration LONGEST_GAP = Duration.ofSeconds(3);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(5);

    /** Routines and inboxes have states of these names. */
    public enum Phase {
        RUNNING,
        RESUMING,
        LOST,
        FAILED
    }

    /** The stored record of a job that has an execution, and is not known to have ended. */
    public interface Watched {

        long executionId();

        Phase phase();

        long pulse();

        void raisePulse();

        void enter(Phase phase, String note);
    }

    private record Silence(long executionId, long pulse) {}

    private final Owners owners;
    private final LocalStops local;
    private final LoneResumer resumer;
    private final Silences<Silence> silences = new Silences<>(LONGEST_GAP);
    private long nextBeat = System.nanoTime();

    public LoneWatch(Owners owners, LocalStops local, LoneResumer resumer) {
        this.owners = owners;
        this.local = local;
        this.resumer = resumer;
    }

    /** Whether a shutdown would now stop one of them, with no cluster to resume it. */
    public boolean isAnyRunningHere(List<? extends Watched> jobs) {
        return !runningHere(jobs).isEmpty();
    }

    public void beat(List<? extends Watched> jobs) {
        if (System.nanoTime() - nextBeat >= 0) {
            nextBeat = System.nanoTime() + BEAT.toNanos();
            runningHere(jobs).forEach(Watched::raisePulse);
        }
    }

    /** For a process that shuts down, so that the next one tells its stop from a person's. */
    public void leave(List<? extends Watched> jobs) {
        runningHere(jobs).stream()
                .filter(job -> executionOf(job).status() != BatchStatus.STOPPING)
                .forEach(job -> job.enter(Phase.RESUMING, "Its process is shutting down."));
    }

    public void settle(List<? extends Watched> jobs) {
        long asked = System.nanoTime();
        Map<Watched, Silence> elsewhere = new HashMap<>();
        for (Watched job : unlessClustered(jobs)) {
            if (!runsHere(job) && job.phase() != Phase.LOST) {
                elsewhere.put(job, new Silence(job.executionId(), job.pulse()));
            } else if (runsHere(job) && job.phase() != Phase.RUNNING) {
                job.enter(Phase.RUNNING, "");
            }
        }
        silences.look(asked, System.nanoTime(), elsewhere.values());
        elsewhere.forEach((job, silence) -> {
            boolean gone = silences.of(silence).compareTo(LONGEST_SILENCE) >= 0;
            if (job.phase() == Phase.RESUMING) {
                resume(job, gone);
            } else if (gone) {
                job.enter(Phase.RESUMING, "Its process is gone.");
            }
        });
    }

    /** A cluster watches over its own. */
    private List<? extends Watched> unlessClustered(List<? extends Watched> jobs) {
        return owners.isClustered() ? List.of() : jobs;
    }

    private List<? extends Watched> runningHere(List<? extends Watched> jobs) {
        return unlessClustered(jobs).stream().filter(this::runsHere).toList();
    }

    private void resume(Watched job, boolean gone) {
        Execution execution = executionOf(job);
        if (execution.status() == BatchStatus.COMPLETED || (execution.status().isRunning() && !gone)) {
            return;
        }
        Optional<String> objection = resumer.objectionTo(execution);
        try {
            if (objection.isEmpty()) {
                resumer.resume(execution);
            }
        } catch (JobRefusedException refusal) {
            objection = Optional.ofNullable(refusal.isTemporary() ? null : refusal.getMessage());
        } catch (RuntimeException failure) {
            if (SqlErrors.isTransient(failure)) {
                throw failure;
            }
            log.error(execution + " could not be resumed", failure);
            objection = Optional.of("its restart failed, and the log has the cause");
        }
        objection.ifPresent(reason -> {
            String why = "Execution %d does not resume by itself: %s.".formatted(execution.id(), reason);
            if (execution.status().isRunning()) {
                job.enter(Phase.LOST, why + " If its process is gone, recover the execution and restart it.");
            } else {
                job.enter(Phase.FAILED, why);
            }
        });
    }

    private boolean runsHere(Watched job) {
        return local.runsHere(job.executionId());
    }

    private Execution executionOf(Watched job) {
        return resumer.history().require(job.executionId());
    }
}
