/** What every benchmark and soak shares: its options, its rounds, and the arithmetic behind its tables. */
@NullMarked
package io.clusterboost.harness;

import org.jspecify.annotations.NullMarked;
