package io.clusterboost.scheduler.internal.boot;

import io.clusterboost.jdbc.internal.boot.HealthReport;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.Status;

/** Shows the {@link LeaderHealth} under Spring Boot 4. */
public final class LeaderHealthIndicator extends AbstractHealthIndicator {

    private final LeaderHealth source;

    public LeaderHealthIndicator(ElectionSchedules schedules) {
        super("The leader election's store is out of reach");
        this.source = new LeaderHealth(schedules);
    }

    @Override
    protected void doHealthCheck(Health.Builder health) {
        HealthReport report = source.get();
        health.status(report.up() ? Status.UP : Status.DOWN).withDetails(report.details());
    }
}
