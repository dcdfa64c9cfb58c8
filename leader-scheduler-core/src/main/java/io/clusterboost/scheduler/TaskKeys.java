package io.clusterboost.scheduler;

/** The keys of tasks' records: the name and, in brackets, the schedule, each cut to fit the store. */
final class TaskKeys {

    private static final int NAME_LENGTH = 130;
    private static final int SCHEDULE_LENGTH = 60;

    private TaskKeys() {}

    static String of(TaskSpec task) {
        return Names.fit(task.shortName(), NAME_LENGTH) + " ["
                + Names.fit(task.schedule().replace('[', '('), SCHEDULE_LENGTH) + "]";
    }

    /** What all schedules of one method or job share, in this release and in others. */
    static String family(String key) {
        return key.substring(0, Math.max(0, key.lastIndexOf(" [")));
    }

    static boolean isStored(String key) {
        return key.endsWith(" [" + Recurrence.WORDS + "]");
    }
}
