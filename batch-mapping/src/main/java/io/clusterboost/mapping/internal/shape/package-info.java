/** Matches columns to the parts of records, beans and maps. */
@NullMarked
package io.clusterboost.mapping.internal.shape;

import org.jspecify.annotations.NullMarked;
