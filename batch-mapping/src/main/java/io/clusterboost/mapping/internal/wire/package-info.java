/** Holds and decodes rows in PostgreSQL's binary form, in which they can pass from a reader to a writer. */
@NullMarked
package io.clusterboost.mapping.internal.wire;

import org.jspecify.annotations.NullMarked;
