/** What the cluster remembers of its tasks, and the contract of a store that keeps it. */
@NullMarked
package io.clusterboost.scheduler.internal.store;

import org.jspecify.annotations.NullMarked;
