/** Helpers that know nothing of schedules: names, and looks into Spring's objects. */
@NullMarked
package io.clusterboost.scheduler.internal.support;

import org.jspecify.annotations.NullMarked;
