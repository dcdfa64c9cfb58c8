/** Stands between an in-memory Quartz scheduler and its jobs, so that these fire once per cluster. */
@NullMarked
package io.clusterboost.scheduler.internal.quartz;

import org.jspecify.annotations.NullMarked;
