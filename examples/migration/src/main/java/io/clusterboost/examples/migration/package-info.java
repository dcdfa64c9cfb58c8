/** One nightly job twice: in stock Spring Batch with ShedLock (profile {@code before}), and moved over. */
@NullMarked
package io.clusterboost.examples.migration;

import org.jspecify.annotations.NullMarked;
