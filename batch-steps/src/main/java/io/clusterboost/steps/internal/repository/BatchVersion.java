package io.clusterboost.steps.internal.repository;

import io.clusterboost.jdbc.SetupException;
import org.jspecify.annotations.Nullable;

/** Spring Boot 4.2.0 still manages Spring Batch 6.1.0, and its version wins over the one that this module asks for. */
public final class BatchVersion {

    private BatchVersion() {}

    public static void require(@Nullable String version) {
        if (version != null && version.matches("6\\.0\\..*|6\\.1\\.0(\\D.*)?")) {
            throw new SetupException(
                    "Spring Batch " + version + " can lose or repeat items when a job is stopped and restarted.",
                    "Use 6.1.1 or later: set the build property spring-batch.version, or import cluster-boost-bom"
                            + " before Spring Boot's.");
        }
    }
}
