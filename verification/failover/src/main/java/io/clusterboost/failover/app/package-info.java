/** The application that the faults are applied to, written on the public API alone. */
@NullMarked
package io.clusterboost.failover.app;

import org.jspecify.annotations.NullMarked;
