/** Dialects, table metadata, schema versions and row locks. */
@NullMarked
package io.clusterboost.jdbc;

import org.jspecify.annotations.NullMarked;
