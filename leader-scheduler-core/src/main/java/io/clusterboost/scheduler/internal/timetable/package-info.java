/** Works out a task's instants and which of them is due, without a clock or a store. */
@NullMarked
package io.clusterboost.scheduler.internal.timetable;

import org.jspecify.annotations.NullMarked;
