package io.clusterboost.batch.internal.work;

import io.clusterboost.batch.ClusterBatchProperties;
import io.clusterboost.steps.StepProperties;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whether this node works for a manager.
 *
 * @param version this node's {@code spring.application.version}
 */
record Admission(
        ClusterBatchProperties properties,
        StepProperties steps,
        @Nullable String version) {

    /** What a manager tells other nodes to require; null if any version will do. */
    @Nullable
    String requiredVersion(String jobName) {
        return steps.job(jobName).sameVersion() ? versionName() : null;
    }

    Optional<String> refusal(String jobName, @Nullable String requiredVersion) {
        if (requiredVersion != null && !requiredVersion.equals(versionName())) {
            return Optional.of("it runs version %s, and the job requires %s".formatted(versionName(), requiredVersion));
        }
        return properties.refusal(jobName);
    }

    private String versionName() {
        return Objects.requireNonNullElse(version, "(none)");
    }
}
