/** Stores the items that a step is to send, in the transactions of their chunks. */
@NullMarked
package io.clusterboost.steps.internal.event;

import org.jspecify.annotations.NullMarked;
