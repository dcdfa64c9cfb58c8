/** Calls services ahead of the chunks, many at once and within limits that hold for the cluster. */
@NullMarked
package io.clusterboost.steps.internal.call;

import org.jspecify.annotations.NullMarked;
