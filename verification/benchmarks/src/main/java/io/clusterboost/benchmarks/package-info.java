/** What the benchmarks of jobs share beyond the harness, and the chart of their results. */
@NullMarked
package io.clusterboost.benchmarks;

import org.jspecify.annotations.NullMarked;
