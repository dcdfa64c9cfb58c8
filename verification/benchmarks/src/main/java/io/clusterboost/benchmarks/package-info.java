/** The command line and the arithmetic that all benchmarks share. */
@NullMarked
package io.clusterboost.benchmarks;

import org.jspecify.annotations.NullMarked;
