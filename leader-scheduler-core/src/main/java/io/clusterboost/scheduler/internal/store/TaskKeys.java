package io.clusterboost.scheduler.internal.store;

import io.clusterboost.scheduler.internal.support.Names;

/** The keys of tasks' records: the name and, in brackets, the schedule, each cut to fit the store. */
public final class TaskKeys {

    /** What stands in the place of the schedule for a task that is stored at run time. */
    public static final String STORED = "stored";

    private static final int NAME_LENGTH = 130;
    private static final int SCHEDULE_LENGTH = 60;

    private TaskKeys() {}

    public static String of(String shortName, String schedule) {
        return Names.fit(shortName, NAME_LENGTH) + " [" + Names.fit(schedule.replace('[', '('), SCHEDULE_LENGTH) + "]";
    }

    /** What all schedules of one method or job share, in this release and in others. */
    public static String family(String key) {
        return key.substring(0, Math.max(0, key.lastIndexOf(" [")));
    }

    public static boolean isStored(String key) {
        return key.endsWith(" [" + STORED + "]");
    }
}
