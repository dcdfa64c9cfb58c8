/** Follows running jobs, for their progress and their meters. */
@NullMarked
package io.clusterboost.metrics.internal.progress;

import org.jspecify.annotations.NullMarked;
