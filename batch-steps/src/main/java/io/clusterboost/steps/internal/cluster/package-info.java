/** What a cluster implements to run a step's workers on other nodes. */
@NullMarked
package io.clusterboost.steps.internal.cluster;

import org.jspecify.annotations.NullMarked;
