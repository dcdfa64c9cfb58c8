/** Reads numbers and dates as people spell them. */
@NullMarked
package io.clusterboost.readers.internal.values;

import org.jspecify.annotations.NullMarked;
