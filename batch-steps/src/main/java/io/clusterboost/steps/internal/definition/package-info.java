/** Holds what a builder was told, and binds it to one execution on one node. */
@NullMarked
package io.clusterboost.steps.internal.definition;

import org.jspecify.annotations.NullMarked;
