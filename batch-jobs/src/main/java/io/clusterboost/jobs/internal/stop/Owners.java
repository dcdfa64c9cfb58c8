package io.clusterboost.jobs.internal.stop;

import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster starter knows of job instances, in an application that may lack one.
 *
 * @param cluster whether the cluster is running an instance, or will resume it; null without a cluster
 */
public record Owners(@Nullable LongPredicate cluster) {

    /** Whether a cluster starter guards the job repository and the operator, and recovers lost jobs. */
    public boolean isClustered() {
        return cluster != null;
    }

    public boolean isOwned(long instanceId) {
        return cluster != null && cluster.test(instanceId);
    }
}
