/** Five everyday jobs on the parallel step. */
@NullMarked
package io.clusterboost.examples.recipes;

import org.jspecify.annotations.NullMarked;
