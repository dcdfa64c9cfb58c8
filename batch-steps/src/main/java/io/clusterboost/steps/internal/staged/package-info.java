/** Keeps a copy of a step's files in its target's database, for a source that is {@code staged()}. */
@NullMarked
package io.clusterboost.steps.internal.staged;

import org.jspecify.annotations.NullMarked;
