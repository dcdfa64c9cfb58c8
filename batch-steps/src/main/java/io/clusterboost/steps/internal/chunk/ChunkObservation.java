package io.clusterboost.steps.internal.chunk;

import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Gives each chunk's transaction a meter, a span and a line in the log. */
public record ChunkObservation(ObservationRegistry registry, String job, String step, Observation parent) {

    private static final Log log = LogFactory.getLog(ChunkObservation.class);

    /** Call on the step's own thread, whose span the workers' spans then go under. */
    public ChunkObservation(ObservationRegistry registry, String job, String step) {
        this(registry, job, step, Objects.requireNonNullElse(registry.getCurrentObservation(), Observation.NOOP));
    }

    public Partition observe(Supplier<Partition> transaction) {
        Partition reached = Observation.createNotStarted("clusterboost.chunk", registry)
                .lowCardinalityKeyValue("job.name", job)
                .lowCardinalityKeyValue("step", step)
                .observe(transaction);
        if (log.isDebugEnabled()) {
            Counters total = reached.checkpoint().tally();
            log.debug("Step '%s' committed chunk %d of partition %d, which has now read %d rows"
                    .formatted(step, total.commits(), reached.number(), total.read()));
        }
        return reached;
    }
}
