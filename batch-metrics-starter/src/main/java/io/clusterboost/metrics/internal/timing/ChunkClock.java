package io.clusterboost.metrics.internal.timing;

import io.clusterboost.jdbc.internal.batch.TimingLog;
import io.clusterboost.jobs.internal.progress.StepFigures;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;

/**
 * Times the chunks of one stock step execution, each from the commit before it to its own, and the phases within them.
 * Thread-safe.
 */
final class ChunkClock {

    private static final Log log = LogFactory.getLog(ChunkClock.class);

    private final StepExecution step;
    private final ObservationRegistry observations;
    private final TimingLog chunks = new TimingLog();
    private final Map<String, Long> nanosByPhase = new HashMap<>();
    private long chunkStart = System.nanoTime();
    private long phaseStart = chunkStart;
    private long recordsBefore;
    private @Nullable Observation observation;

    ChunkClock(StepExecution step, ObservationRegistry observations) {
        this.step = step;
        this.observations = observations;
    }

    /** Called once the chunk is known to hold records: the transaction that finds the input's end is no chunk. */
    synchronized void observe() {
        if (observation == null) {
            // The step's name without a partition's, of which there can be any number.
            observation = Observation.createNotStarted("clusterboost.chunk", observations)
                    .lowCardinalityKeyValue(
                            "job.name", step.getJobExecution().getJobInstance().getJobName())
                    .lowCardinalityKeyValue("step", step.getStepName().split(":", 2)[0])
                    .start();
        }
    }

    synchronized void endPhase(String phase) {
        long now = System.nanoTime();
        nanosByPhase.merge(phase, now - phaseStart, Long::sum);
        phaseStart = now;
    }

    /** @param recordsSoFar the step's read count, with this chunk */
    synchronized void committed(long recordsSoFar) {
        endPhase("commit");
        long records = recordsSoFar - recordsBefore;
        if (records > 0) {
            long micros = (phaseStart - chunkStart) / 1000;
            chunks.add(records, micros);
            recordsBefore = recordsSoFar;
            if (log.isDebugEnabled()) {
                log.debug("Step " + step.getStepName() + " committed chunk " + chunks.count() + ": " + records
                        + " records, " + micros / 1000 + "ms");
            }
        }
        chunkStart = phaseStart;
        stopObserving();
    }

    /** Leaves the figures in the step's context. */
    synchronized void close() {
        stopObserving();
        Map<String, Long> millisByPhase = new HashMap<>();
        // A step that reads and processes at once does not tell when its reading ends.
        if (nanosByPhase.containsKey("read")) {
            nanosByPhase.forEach((phase, nanos) -> millisByPhase.put(phase, nanos / 1_000_000));
        }
        // Also if they are empty, since a restart inherits those of the execution before it.
        step.getExecutionContext()
                .put(
                        StepFigures.CHUNKS,
                        chunks.count() == 0 ? null : chunks.figures().summary());
        step.getExecutionContext().put(StepFigures.TIME, millisByPhase.isEmpty() ? null : millisByPhase);
    }

    private void stopObserving() {
        if (observation != null) {
            step.getFailureExceptions().stream().findFirst().ifPresent(observation::error);
            observation.stop();
            observation = null;
        }
    }
}
