/** The rows of the throughput races, and the work that is done on them. */
@NullMarked
package io.clusterboost.benchmarks.input;

import org.jspecify.annotations.NullMarked;
