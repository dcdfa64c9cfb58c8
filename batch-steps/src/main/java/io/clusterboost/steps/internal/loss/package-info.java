/** Notices a target that has lost rows which a run has committed. */
@NullMarked
package io.clusterboost.steps.internal.loss;

import org.jspecify.annotations.NullMarked;
