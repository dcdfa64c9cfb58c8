/** Tells a parallel step what a writer does to its tables. */
@NullMarked
package io.clusterboost.writers.internal.effects;

import org.jspecify.annotations.NullMarked;
