package io.clusterboost.batch;

import io.clusterboost.jdbc.Internal;
import java.util.function.LongPredicate;

/** Tells, on any node, which job instances the cluster is looking after. Thread-safe. */
public final class JobOwners {

    private final LongPredicate owned;

    @Internal
    public JobOwners(LongPredicate owned) {
        this.owned = owned;
    }

    /** Whether the instance is running, or has lost its node and may yet resume. An execution's status cannot tell. */
    public boolean isOwned(long jobInstanceId) {
        return owned.test(jobInstanceId);
    }
}
