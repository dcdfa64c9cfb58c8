/** Stages a table's new rows, and then makes the table equal to them in one transaction. */
@NullMarked
package io.clusterboost.writers.internal.replace;

import org.jspecify.annotations.NullMarked;
