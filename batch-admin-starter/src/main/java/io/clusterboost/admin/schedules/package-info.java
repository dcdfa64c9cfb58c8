/** Stores schedules for jobs, and launches each fire once per cluster. */
@NullMarked
package io.clusterboost.admin.schedules;

import org.jspecify.annotations.NullMarked;
