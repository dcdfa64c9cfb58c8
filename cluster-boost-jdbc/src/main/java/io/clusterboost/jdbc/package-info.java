/** Dialects, table metadata, schema versions, row locks and set-up errors. For the other modules, not for applications. */
@NullMarked
package io.clusterboost.jdbc;

import org.jspecify.annotations.NullMarked;
