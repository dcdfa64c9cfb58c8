package io.clusterboost.batch;

/** Tells, on any node, which job instances the cluster is looking after. Thread-safe. */
public final class JobOwners {

    private final OwnerStore store;

    JobOwners(OwnerStore store) {
        this.store = store;
    }

    /** Whether the instance is running, or has lost its node and may yet resume. An execution's status cannot tell. */
    public boolean isOwned(long jobInstanceId) {
        return store.hasInstance(jobInstanceId);
    }
}
