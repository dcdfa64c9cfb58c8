package io.clusterboost.scheduler.internal.boot;

import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import java.util.Map;
import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.Status;

/**
 * Down while the election's store is out of reach, or this node has stopped dispatching. Following, a handover and a pause
 * are all healthy, and a task whose timetable fails is only named.
 */
public final class LeaderHealthIndicator extends AbstractHealthIndicator {

    private final ElectionSchedules schedules;

    public LeaderHealthIndicator(ElectionSchedules schedules) {
        super("The leader election's store is out of reach");
        this.schedules = schedules;
    }

    @Override
    protected void doHealthCheck(Health.Builder health) {
        boolean dispatching = schedules.watchdog().isHealthy();
        Map<String, String> failing = schedules.tasks().failures();
        if (!failing.isEmpty()) {
            health.withDetail("failingTriggers", failing);
        }
        health.withDetail("dispatching", dispatching)
                .withDetail("node", schedules.getNodeName())
                .withDetail("leader", schedules.isLeader())
                .withDetail("participants", schedules.getParticipants())
                .withDetail("paused", schedules.isPaused())
                .status(dispatching ? Status.UP : Status.DOWN);
    }
}
