/**
 * Binds columns to records, beans and maps, for the readers and writers. Applications meet only its exceptions and
 * {@link io.clusterboost.mapping.Column}.
 */
@NullMarked
package io.clusterboost.mapping;

import org.jspecify.annotations.NullMarked;
