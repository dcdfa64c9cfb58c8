/** Stores a run's plan, partitions and checkpoints, and decides by token who may commit. */
@NullMarked
package io.clusterboost.steps.internal.partition;

import org.jspecify.annotations.NullMarked;
