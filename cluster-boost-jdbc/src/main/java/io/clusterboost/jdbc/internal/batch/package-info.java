/** What the modules assume of Spring Batch beyond its public contract, and the timings that they leave in its contexts. */
@NullMarked
package io.clusterboost.jdbc.internal.batch;

import org.jspecify.annotations.NullMarked;
