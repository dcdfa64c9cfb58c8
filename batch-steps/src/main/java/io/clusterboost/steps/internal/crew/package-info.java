/** Runs this node's workers, within its slots and turns. */
@NullMarked
package io.clusterboost.steps.internal.crew;

import org.jspecify.annotations.NullMarked;
