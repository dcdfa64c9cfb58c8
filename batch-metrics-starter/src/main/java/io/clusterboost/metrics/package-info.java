/** Report, meters and progress for any Spring Batch job. */
@NullMarked
package io.clusterboost.metrics;

import org.jspecify.annotations.NullMarked;
