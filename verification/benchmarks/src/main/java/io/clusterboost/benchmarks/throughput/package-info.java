/** Moves rows: by Cluster Boost, by stock Spring Batch, and by the database alone. */
@NullMarked
package io.clusterboost.benchmarks.throughput;

import org.jspecify.annotations.NullMarked;
