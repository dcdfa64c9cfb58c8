/** Writes, indexes and reads the audit's records. */
@NullMarked
package io.clusterboost.audit.internal.records;

import org.jspecify.annotations.NullMarked;
