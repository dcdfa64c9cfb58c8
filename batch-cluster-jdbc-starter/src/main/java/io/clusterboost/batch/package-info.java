/** Runs the workers of a step on all nodes, and recovers jobs. */
@NullMarked
package io.clusterboost.batch;

import org.jspecify.annotations.NullMarked;
