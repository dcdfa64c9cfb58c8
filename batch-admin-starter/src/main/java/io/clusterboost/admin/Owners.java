package io.clusterboost.admin;

import io.clusterboost.jdbc.Internal;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** What the cluster starter knows of job instances, in an application that may lack it. */
@Internal
public final class Owners {

    private final @Nullable LongPredicate cluster;

    Owners(@Nullable LongPredicate cluster) {
        this.cluster = cluster;
    }

    /** Whether the cluster starter guards the job repository and the operator, and recovers lost jobs. */
    public boolean isClustered() {
        return cluster != null;
    }

    /** Whether a cluster is running the instance, or will resume it. */
    public boolean isOwned(long instanceId) {
        return cluster != null && cluster.test(instanceId);
    }
}
