/** Elects a leader, and fires each schedule once per cluster. */
@NullMarked
package io.clusterboost.scheduler;

import org.jspecify.annotations.NullMarked;
