package io.clusterboost.scheduler;

import io.clusterboost.jdbc.Internal;

/** A bean of this type makes {@code leader.mode} default to {@code all}. {@code leader-scheduler} adds one. */
@Internal
public record PerClusterByDefault() {}
