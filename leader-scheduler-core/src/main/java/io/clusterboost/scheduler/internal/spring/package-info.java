/** Stands between Spring's schedulers and their tasks, so that these fire once per cluster. */
@NullMarked
package io.clusterboost.scheduler.internal.spring;

import org.jspecify.annotations.NullMarked;
