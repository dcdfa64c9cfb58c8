/** Makes any source the reader of a stock Spring Batch step. */
@NullMarked
package io.clusterboost.readers.internal.stock;

import org.jspecify.annotations.NullMarked;
