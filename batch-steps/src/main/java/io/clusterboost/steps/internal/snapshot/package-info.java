/** Decides which steps read one point in time, and keeps that point for them from planning to the last row. */
@NullMarked
package io.clusterboost.steps.internal.snapshot;

import org.jspecify.annotations.NullMarked;
