package io.clusterboost.scheduler.internal.timetable;

import io.clusterboost.scheduler.internal.store.TaskKeys;
import org.jspecify.annotations.Nullable;

/**
 * A per-cluster task as this node knows it.
 *
 * @param shortName the name without the schedule, which all schedules of one method share
 * @param exclusion runs that share this never overlap; null if the task may overlap itself
 * @param schedule the schedule in words
 */
public record TaskSpec(
        String shortName,
        Timetable timetable,
        TaskOptions options,
        @Nullable String exclusion,
        String schedule) {

    public TaskSpec(String shortName, Timetable timetable, TaskOptions options, @Nullable String exclusion) {
        this(shortName, timetable, options, exclusion, timetable.describe());
    }

    public static TaskSpec exclusive(String shortName, Timetable timetable, TaskOptions options) {
        return new TaskSpec(shortName, timetable, options, name(shortName, timetable.describe()));
    }

    /** Tells this exclusive task from another schedule of its method that has the same words. */
    public TaskSpec numbered(int number) {
        String words = schedule + " #" + number;
        return new TaskSpec(shortName, timetable, options, name(shortName, words), words);
    }

    private static String name(String shortName, String schedule) {
        return shortName + " [" + schedule + "]";
    }

    public String key() {
        return TaskKeys.of(shortName, schedule);
    }

    public boolean isStored() {
        return TaskKeys.isStored(name());
    }

    public String name() {
        return name(shortName, schedule);
    }
}
