/** Takes a worker through a partition, one transaction at a time. */
@NullMarked
package io.clusterboost.steps.internal.chunk;

import org.jspecify.annotations.NullMarked;
