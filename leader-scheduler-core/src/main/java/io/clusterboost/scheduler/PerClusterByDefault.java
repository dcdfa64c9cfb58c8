package io.clusterboost.scheduler;

/** A bean of this type makes {@code leader.mode} default to {@code all}. It is public for {@code leader-scheduler}, which adds one. */
public record PerClusterByDefault() {}
