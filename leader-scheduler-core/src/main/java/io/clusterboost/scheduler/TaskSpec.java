package io.clusterboost.scheduler;

import org.jspecify.annotations.Nullable;

/**
 * A per-cluster task as this node knows it.
 *
 * @param shortName the name without the schedule, which all schedules of one method share
 * @param exclusion runs that share this never overlap; null if the task may overlap itself
 */
record TaskSpec(
        String shortName,
        Timetable timetable,
        TaskOptions options,
        @Nullable String exclusion) {

    static TaskSpec exclusive(String shortName, Timetable timetable, TaskOptions options) {
        return new TaskSpec(shortName, timetable, options, name(shortName, timetable));
    }

    private static String name(String shortName, Timetable timetable) {
        return shortName + " [" + timetable.describe() + "]";
    }

    boolean isStored() {
        return TaskKeys.isStored(name());
    }

    String name() {
        return name(shortName, timetable);
    }
}
