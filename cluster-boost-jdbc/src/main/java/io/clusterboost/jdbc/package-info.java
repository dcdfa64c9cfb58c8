/** Dialects, table metadata, schema versions, row locks and set-up errors. */
@NullMarked
package io.clusterboost.jdbc;

import org.jspecify.annotations.NullMarked;
