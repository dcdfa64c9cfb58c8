package io.clusterboost.jobs;

import io.clusterboost.jobs.internal.launch.Creation;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;

/**
 * A job execution as it is stored, with times in milliseconds since the epoch. Its parameters and its exit texts may
 * hold secrets, and must not be shown as they are.
 *
 * @param identifying the names of the parameters that identify the instance
 */
public record Execution(
        long id,
        long instanceId,
        String jobName,
        BatchStatus status,
        String exitCode,
        String exitMessage,
        long createTime,
        @Nullable Long startTime,
        @Nullable Long endTime,
        long lastUpdated,
        Map<String, String> parameters,
        Set<String> identifying) {

    /** Whether no restart can follow it. */
    public boolean isFinal() {
        return Creation.isFinal(status);
    }

    @Override
    public String toString() {
        return "Execution %d of job '%s' (%s)".formatted(id, jobName, status);
    }
}
