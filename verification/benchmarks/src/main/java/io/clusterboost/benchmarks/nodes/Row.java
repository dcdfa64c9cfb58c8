package io.clusterboost.benchmarks.nodes;

/** The row of these benchmarks, which is small so that its own cost does not count. */
record Row(long id, String name) {}
