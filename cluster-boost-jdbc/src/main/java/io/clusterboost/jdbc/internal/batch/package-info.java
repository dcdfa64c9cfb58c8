/** What the modules assume of Spring Batch beyond its public contract, and the check of that at start-up. */
@NullMarked
package io.clusterboost.jdbc.internal.batch;

import org.jspecify.annotations.NullMarked;
