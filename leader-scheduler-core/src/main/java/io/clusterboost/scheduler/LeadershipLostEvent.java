package io.clusterboost.scheduler;

/** Published on a node when its leadership ends, for whatever reason. */
public record LeadershipLostEvent(LeaderElection election, long term) {}
