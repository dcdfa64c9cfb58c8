package io.clusterboost.admin.internal.schedules;

import io.clusterboost.scheduler.Outcome;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A schedule as it is stored. Times are epoch milliseconds.
 *
 * @param jobName also for a restart, whose request need not name it
 * @param executionIds the latest that it launched, oldest first
 */
record Schedule(
        String id,
        String jobName,
        ScheduleConfig config,
        ZoneId zone,
        long createTime,
        Status status,
        List<Long> executionIds,
        @Nullable LastFire lastFire) {

    enum Status {
        SCHEDULED,
        CANCELLED,
        /** No fire is left, and the last one's job has ended. */
        DONE
    }

    /** @param error what kept the job from being launched or completed, without secrets */
    record LastFire(
            long scheduledAt,
            String node,
            Outcome outcome,
            @Nullable Long executionId,
            @Nullable String error) {}

    ScheduleTiming timing() {
        return new ScheduleTiming(config, zone, Instant.ofEpochMilli(createTime));
    }

    /** Under which its fires are claimed. */
    String taskName() {
        return "schedule " + id;
    }
}
