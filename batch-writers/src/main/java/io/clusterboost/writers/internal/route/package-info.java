/** The ways in which rows get into a database, and the search for a row that it refuses. */
@NullMarked
package io.clusterboost.writers.internal.route;

import org.jspecify.annotations.NullMarked;
