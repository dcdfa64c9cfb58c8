package io.clusterboost.scheduler;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.util.Assert;

/** Shows the cluster's schedules, and controls them once its access is set to unrestricted. */
@Endpoint(id = "schedules", defaultAccess = Access.READ_ONLY)
public final class SchedulesEndpoint {

    /** The reply to every operation. */
    public record Overview(boolean leader, boolean paused, Map<String, Boolean> participants, List<TaskStatus> tasks)
            implements OperationResponseBody {}

    private final ScheduleManager schedules;

    SchedulesEndpoint(ScheduleManager schedules) {
        this.schedules = schedules;
    }

    @ReadOperation
    public Overview overview() {
        return new Overview(
                schedules.isLeader(), schedules.isPaused(), schedules.getParticipants(), schedules.getTasks());
    }

    /**
     * Acts on one task, or else on the cluster.
     *
     * @param action {@code pause}, {@code resume}, {@code run} or {@code relinquish}
     * @param duration how long the cluster's pause lasts
     */
    @WriteOperation
    public Overview control(@Selector String action, @Nullable String task, @Nullable Duration duration) {
        try {
            Assert.isTrue(
                    duration == null || (action.equals("pause") && task == null),
                    "Only the cluster's pause takes a duration");
            if (task != null) {
                controlTask(action, task);
            } else if (duration != null) {
                schedules.pause(duration);
            } else {
                controlCluster(action);
            }
        } catch (IllegalArgumentException mistake) {
            String reason = String.valueOf(mistake.getMessage());
            throw new InvalidEndpointRequestException(reason, reason, mistake);
        }
        return overview();
    }

    private void controlTask(String action, String task) {
        switch (action) {
            case "pause" -> schedules.pause(task);
            case "resume" -> schedules.resume(task);
            case "run" -> schedules.runNow(task);
            default -> throw new IllegalArgumentException("The actions on a task are pause, resume and run");
        }
    }

    private void controlCluster(String action) {
        switch (action) {
            case "pause" -> schedules.pause();
            case "resume" -> schedules.resume();
            case "relinquish" -> schedules.relinquishLeadership();
            default ->
                throw new IllegalArgumentException("The actions without a task are pause, resume and relinquish");
        }
    }
}
