package io.clusterboost.jobs;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.ConfigurationPropertiesSource;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Settings for launching and timing out jobs.
 *
 * @param maxRunning how many executions that were launched through the Jobs bean run on this node at once.
 *     Default: 100.
 * @param maxWaiting how many further executions wait on this node. Default: 1000, or 0 if batch.max-running is set.
 * @param jobs settings by job name
 */
@ConfigurationProperties("batch")
public record JobsProperties(
        @Nullable Integer maxRunning,
        @Nullable Integer maxWaiting,
        @DefaultValue Map<String, Job> jobs) {

    /**
     * Settings for one job.
     *
     * @param timeout how long an execution of the job may run before it is stopped and fails
     */
    @ConfigurationPropertiesSource
    public record Job(@Nullable Duration timeout) {

        public Job {
            Assert.isTrue(timeout == null || timeout.toMillis() > 0, () -> "timeout must be above 0, not " + timeout);
        }
    }
}
