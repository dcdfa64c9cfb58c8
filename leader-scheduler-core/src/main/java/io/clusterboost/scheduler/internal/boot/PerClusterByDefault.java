package io.clusterboost.scheduler.internal.boot;

/** A bean of this type makes {@code leader.mode} default to {@code all}. {@code leader-scheduler} adds one. */
public record PerClusterByDefault() {}
