/** A node's part in an election, whichever store that is held in. */
@NullMarked
package io.clusterboost.scheduler.internal.election;

import org.jspecify.annotations.NullMarked;
