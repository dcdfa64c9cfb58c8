/** Starts Ignite, finds the other nodes, and restarts Ignite to heal a split. */
@NullMarked
package io.clusterboost.ignite.internal.forming;

import org.jspecify.annotations.NullMarked;
