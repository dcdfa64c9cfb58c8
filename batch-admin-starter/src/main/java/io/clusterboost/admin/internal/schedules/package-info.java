/** Schedules that are stored in the database, and launch jobs. */
@NullMarked
package io.clusterboost.admin.internal.schedules;

import org.jspecify.annotations.NullMarked;
