/** Fits Spring Batch's own readers, writers and scopes to a parallel step. */
@NullMarked
package io.clusterboost.steps.internal.stock;

import org.jspecify.annotations.NullMarked;
