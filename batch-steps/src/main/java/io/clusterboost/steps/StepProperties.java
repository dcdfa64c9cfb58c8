package io.clusterboost.steps;

import io.clusterboost.steps.internal.definition.CallOptions;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.ConfigurationPropertiesSource;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Settings for parallel steps and the jobs that hold them.
 *
 * @param slots how many chunks this node works on at once, over all jobs. Default: one per core, or two per core
 *     with a database across a network; at least two, and no more than the connection pool can carry.
 * @param databaseWait how long workers and the job repository wait for a database that does not answer
 * @param serviceWait how long calls wait for a service that cannot be reached or turns them away
 * @param cleanupInterval how often the checkpoints of completed and abandoned job instances are removed
 * @param rejectRetention how long rejected rows are kept. Default: for ever.
 * @param jobs settings by job name
 */
@ConfigurationProperties("batch")
public record StepProperties(
        @Nullable Integer slots,
        @DefaultValue Chunk chunk,
        @DefaultValue("2m") Duration databaseWait,
        @DefaultValue("5m") Duration serviceWait,
        @DefaultValue("1m") Duration cleanupInterval,
        @Nullable Duration rejectRetention,
        @DefaultValue Map<String, Job> jobs) {

    public StepProperties {
        requirePositive(slots, "batch.slots");
        requirePositive(rejectRetention == null ? null : rejectRetention.toMillis(), "batch.reject-retention");
    }

    /** The settings of the job with this name. */
    public Job job(String name) {
        return jobs.getOrDefault(name, new Job(null, null, null, null, null, false));
    }

    /**
     * Settings for chunks.
     *
     * @param size rows per transaction, for steps that set none. Default: chunks size themselves.
     */
    public record Chunk(@Nullable Integer size) {

        public Chunk {
            requirePositive(size, "batch.chunk.size");
        }
    }

    /**
     * Settings for one job.
     *
     * @param maxPartitions how many partitions of a step may run at once in the whole cluster
     * @param rowsPerSecond how many rows a parallel step may read each second in the whole cluster
     * @param maxCalls how many calls a parallel step may have in flight in the whole cluster. Default: the step's own.
     * @param callsPerSecond how many calls a parallel step may start each second in the whole cluster. Default: the
     *     step's own.
     * @param resume whether the job goes on by itself after a node is lost. Default: true if every interrupted step
     *     is fenced.
     * @param sameVersion whether only nodes with the manager's spring.application.version work on the job
     */
    @ConfigurationPropertiesSource
    public record Job(
            @Nullable Integer maxPartitions,
            @Nullable Double rowsPerSecond,
            @Nullable Integer maxCalls,
            @Nullable Double callsPerSecond,
            @Nullable Boolean resume,
            boolean sameVersion) {

        public Job {
            requirePositive(maxPartitions, "max-partitions");
            requirePositive(rowsPerSecond, "rows-per-second");
            requirePositive(maxCalls, "max-calls");
            CallOptions.requireValid(maxCalls);
            requirePositive(callsPerSecond, "calls-per-second");
        }

        /** Whether the job accepts that an interrupted step which is not fenced may repeat work. */
        public boolean acceptsRepeats() {
            return Boolean.TRUE.equals(resume);
        }
    }

    private static void requirePositive(@Nullable Number value, String property) {
        Assert.isTrue(value == null || value.doubleValue() > 0, () -> property + " must be above 0, not " + value);
    }
}
