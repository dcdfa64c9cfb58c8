package io.clusterboost.scheduler;

import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;

/** Down while the election's store is out of reach. Following, a handover and a pause are all healthy. */
final class LeaderHealthIndicator extends AbstractHealthIndicator {

    private final ClusterSchedules schedules;

    LeaderHealthIndicator(ClusterSchedules schedules) {
        super("The leader election's store is out of reach");
        this.schedules = schedules;
    }

    @Override
    protected void doHealthCheck(Health.Builder health) {
        health.withDetail("node", schedules.getNodeName())
                .withDetail("leader", schedules.isLeader())
                .withDetail("participants", schedules.getParticipants())
                .withDetail("paused", schedules.isPaused())
                .up();
    }
}
