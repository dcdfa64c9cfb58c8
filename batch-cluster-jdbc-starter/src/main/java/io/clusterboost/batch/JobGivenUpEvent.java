package io.clusterboost.batch;

/** Published on one node when an interrupted job will not resume by itself. It can still be restarted by hand. */
public record JobGivenUpEvent(String jobName, long executionId, String reason) {}
