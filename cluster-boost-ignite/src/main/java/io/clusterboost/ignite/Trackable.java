package io.clusterboost.ignite;

import org.jspecify.annotations.Nullable;

/** An argument that names the id under which its task is audited. */
public interface Trackable {

    /** Null leaves the choice to the cluster. */
    @Nullable
    String getTrackingId();
}
