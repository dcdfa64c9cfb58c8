/** Claims the fires that are due on the leader, runs them, and records how they ended. */
@NullMarked
package io.clusterboost.scheduler.internal.fires;

import org.jspecify.annotations.NullMarked;
