/** Times the chunks of stock steps. */
@NullMarked
package io.clusterboost.metrics.internal.timing;

import org.jspecify.annotations.NullMarked;
