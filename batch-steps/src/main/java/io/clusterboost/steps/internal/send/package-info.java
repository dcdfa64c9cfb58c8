/** Delivers a run's stored events from its manager. */
@NullMarked
package io.clusterboost.steps.internal.send;

import org.jspecify.annotations.NullMarked;
