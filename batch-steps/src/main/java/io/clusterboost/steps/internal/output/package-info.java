/** Finds the database and the transaction that a step's chunks commit in, and opens its writer. */
@NullMarked
package io.clusterboost.steps.internal.output;

import org.jspecify.annotations.NullMarked;
