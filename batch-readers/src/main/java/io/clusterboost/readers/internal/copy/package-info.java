/** Reads a query's rows from PostgreSQL by binary {@code COPY}. */
@NullMarked
package io.clusterboost.readers.internal.copy;

import org.jspecify.annotations.NullMarked;
