/** Holds the election and the tasks' records in a database. */
@NullMarked
package io.clusterboost.scheduler.internal.jdbc;

import org.jspecify.annotations.NullMarked;
