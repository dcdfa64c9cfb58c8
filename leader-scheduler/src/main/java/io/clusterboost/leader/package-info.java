/** Makes once per cluster the default for an application's schedules. The API is in {@code io.clusterboost.scheduler}. */
@NullMarked
package io.clusterboost.leader;

import org.jspecify.annotations.NullMarked;
