package io.clusterboost.admin;

import io.clusterboost.jdbc.Internal;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;

/**
 * A job execution as it is stored, with times in milliseconds since the epoch. Its parameters and its exit texts may
 * hold secrets, and pass through {@link Secrets} before they are shown.
 *
 * @param identifying the names of the parameters that identify the instance
 */
@Internal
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

    /** Why it failed, in short and without secrets; empty if it says nothing. */
    public String reason(Secrets secrets) {
        return exitMessage.isBlank() ? "" : Failures.reason(secrets.mask(exitMessage, parameters));
    }

    @Override
    public String toString() {
        return "Execution %d of job '%s' (%s)".formatted(id, jobName, status);
    }
}
