/** Measures joining rows to another table. */
@NullMarked
package io.clusterboost.benchmarks.lookups;

import org.jspecify.annotations.NullMarked;
