/** Describes a table or a query, and divides it by its key. */
@NullMarked
package io.clusterboost.readers.internal.query;

import org.jspecify.annotations.NullMarked;
