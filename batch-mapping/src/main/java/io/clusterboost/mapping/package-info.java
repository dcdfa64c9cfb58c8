/** Binds columns to records, beans and maps. */
@NullMarked
package io.clusterboost.mapping;

import org.jspecify.annotations.NullMarked;
