/** What a job costs beyond its rows: starting, partitions and further nodes. */
@NullMarked
package io.clusterboost.benchmarks.nodes;

import org.jspecify.annotations.NullMarked;
