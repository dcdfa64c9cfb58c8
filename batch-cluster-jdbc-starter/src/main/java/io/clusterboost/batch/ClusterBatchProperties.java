package io.clusterboost.batch;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * This node's part in the cluster's jobs.
 *
 * @param launchOnly whether this node only launches and manages jobs, and works on no partitions
 * @param serve the names of the only jobs that this node works on and resumes. Default: all.
 * @param adopt whether this node resumes jobs whose manager is gone. Default: true, except in a process that runs a job
 *     and exits.
 * @param resume whether jobs whose manager is gone go on by themselves, where that is safe
 * @param resumeWithin how long after its manager's last heartbeat a job may still be resumed
 * @param historyRetention how long Spring Batch's records of completed and abandoned job instances are kept. Default:
 *     for ever.
 */
@ConfigurationProperties("batch.cluster")
public record ClusterBatchProperties(
        boolean launchOnly,
        @DefaultValue Set<String> serve,
        @Nullable Boolean adopt,
        @DefaultValue("true") boolean resume,
        @DefaultValue("1h") Duration resumeWithin,
        @Nullable Duration historyRetention) {

    /** Why this node does not work on the job. */
    public Optional<String> refusal(String jobName) {
        if (launchOnly) {
            return Optional.of("it has batch.cluster.launch-only set");
        }
        return serve.isEmpty() || serve.contains(jobName)
                ? Optional.empty()
                : Optional.of("its batch.cluster.serve does not name job '" + jobName + "'");
    }
}
