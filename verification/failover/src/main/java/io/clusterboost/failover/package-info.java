/** Applies faults to real processes, and checks and times what follows. */
@NullMarked
package io.clusterboost.failover;

import org.jspecify.annotations.NullMarked;
