package io.clusterboost.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.scheduler.internal.boot.LeaderHealthIndicator;
import io.clusterboost.scheduler.internal.boot.LeaderMeters;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

class ActuatorIT {

    @AutoClose
    private final BootNodes nodes = new BootNodes();

    private final ApplicationContextRunner node = nodes.node()
            .withPropertyValues(
                    "management.endpoints.web.exposure.include=schedules",
                    "spring.jmx.enabled=true",
                    "management.endpoints.jmx.exposure.include=schedules")
            .withBean(
                    "ticker",
                    ScheduledMethodsIT.Ticker.class,
                    () -> new ScheduledMethodsIT.Ticker(nodes.fires, "tick"));

    @Test
    void theEndpointControlsClusterAndTasks() {
        node.run(context -> {
            SchedulesEndpoint endpoint = context.getBean(SchedulesEndpoint.class);
            assertThat(endpoint.control("pause", null, Duration.ofHours(1)).paused())
                    .isTrue();
            assertThat(endpoint.control("resume", null, null).paused()).isFalse();
            assertThat(endpoint.control("pause", "ticker.tick", null)
                            .tasks()
                            .get(0)
                            .paused())
                    .isTrue();
            assertThatThrownBy(() -> endpoint.control("run", "unknown", null))
                    .isInstanceOf(InvalidEndpointRequestException.class);
            assertThat(context.getBean(LeaderHealthIndicator.class).health().getStatus())
                    .isEqualTo(Status.UP);
        });
    }

    @Test
    void healthIsDownWhileTheStoreIsOutOfReach() {
        node.run(context -> {
            LeaderHealthIndicator health = context.getBean(LeaderHealthIndicator.class);
            nodes.reachable = false;
            assertThat(health.health().getStatus()).isEqualTo(Status.DOWN);

            nodes.reachable = true;
            Patience.eventually().until(() -> health.health().getStatus().equals(Status.UP));
        });
    }

    @Test
    void aFireThatCannotStartShowsAsOverdue() {
        node.run(context -> {
            MeterRegistry meters = new SimpleMeterRegistry();
            context.getBean(LeaderMeters.class).bindTo(meters);
            Patience.eventually()
                    .until(() -> meters.get("leader.task.fires")
                                    .tag("outcome", "succeeded")
                                    .functionCounter()
                                    .count()
                            > 0);
            CompletableFuture<Void> release = new CompletableFuture<>();
            context.getBean(ThreadPoolTaskScheduler.class).execute(release::join);
            Patience.eventually()
                    .until(() -> meters.get("leader.task.overdue").timeGauge().value(TimeUnit.MILLISECONDS) > 1500);
            release.complete(null);
            nodes.fires.awaitMore("tick", 2);
            assertThat(meters.get("leader.elected").gauge().value()).isOne();
        });
    }
}
