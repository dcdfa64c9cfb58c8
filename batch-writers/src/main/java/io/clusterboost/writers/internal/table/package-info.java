/** Binds items to a table or to a user's statement, and writes each chunk in one transaction. */
@NullMarked
package io.clusterboost.writers.internal.table;

import org.jspecify.annotations.NullMarked;
