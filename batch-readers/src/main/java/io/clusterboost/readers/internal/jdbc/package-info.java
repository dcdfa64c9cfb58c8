/** Reads the rows of a table or a query into items, page by page. */
@NullMarked
package io.clusterboost.readers.internal.jdbc;

import org.jspecify.annotations.NullMarked;
