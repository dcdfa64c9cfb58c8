/** Decides which rows are set aside, and describes, stores and exports them. */
@NullMarked
package io.clusterboost.steps.internal.reject;

import org.jspecify.annotations.NullMarked;
