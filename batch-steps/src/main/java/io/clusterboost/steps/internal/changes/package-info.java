/** Keeps the mark from which a step reads the changes of its source. */
@NullMarked
package io.clusterboost.steps.internal.changes;

import org.jspecify.annotations.NullMarked;
