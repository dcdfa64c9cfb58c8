package io.clusterboost.steps.internal.partition;

/** One worker thread, which no other node or step execution shares. */
public record WorkerId(String crew, int number, String node) {}
