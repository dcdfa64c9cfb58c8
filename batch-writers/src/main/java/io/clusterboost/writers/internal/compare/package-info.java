/** Has PostgreSQL compare a chunk with the rows that a table holds, so that only what differs is written. */
@NullMarked
package io.clusterboost.writers.internal.compare;

import org.jspecify.annotations.NullMarked;
