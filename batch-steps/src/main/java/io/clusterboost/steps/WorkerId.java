package io.clusterboost.steps;

/** One worker thread, which no other node or step execution shares. */
record WorkerId(String crew, int number, String node) {}
