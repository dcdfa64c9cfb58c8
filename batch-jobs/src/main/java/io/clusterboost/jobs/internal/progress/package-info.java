/** The figures that steps store, and the rate and time left that follow from them. */
@NullMarked
package io.clusterboost.jobs.internal.progress;

import org.jspecify.annotations.NullMarked;
