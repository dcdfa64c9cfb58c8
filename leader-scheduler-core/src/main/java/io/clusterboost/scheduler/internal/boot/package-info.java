/** Ties the schedules into a Boot application: its start, its shutdown, health and meters. */
@NullMarked
package io.clusterboost.scheduler.internal.boot;

import org.jspecify.annotations.NullMarked;
