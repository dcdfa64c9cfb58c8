/** Stopping jobs, handing them over, and resuming those whose node is lost. */
@NullMarked
package io.clusterboost.batch.internal.recovery;

import org.jspecify.annotations.NullMarked;
