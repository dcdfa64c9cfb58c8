/** Fires the tasks of a catalog that changes at run time, for other modules of this project. */
@NullMarked
package io.clusterboost.scheduler.internal.stored;

import org.jspecify.annotations.NullMarked;
