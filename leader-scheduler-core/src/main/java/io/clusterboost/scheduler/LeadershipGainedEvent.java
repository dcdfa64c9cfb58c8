package io.clusterboost.scheduler;

/** Published on a node when it becomes the leader. */
public record LeadershipGainedEvent(LeaderElection election, long term) {}
