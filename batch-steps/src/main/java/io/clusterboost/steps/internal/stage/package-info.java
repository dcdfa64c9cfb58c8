/** Describes the stages between a source and a writer, and the items that pass through them. */
@NullMarked
package io.clusterboost.steps.internal.stage;

import org.jspecify.annotations.NullMarked;
