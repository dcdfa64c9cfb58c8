package io.clusterboost.scheduler;

import static io.clusterboost.scheduler.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.internal.boot.LeaderHealthIndicator;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Simulation;
import io.clusterboost.scheduler.internal.fires.Ticket;
import io.clusterboost.scheduler.internal.timetable.TaskSpec;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.Status;

/** A leader whose dispatcher hangs while its lease is renewed. */
class StalledLeaderIT {

    @AutoClose
    private final BootNodes nodes = new BootNodes();

    @Test
    void itGivesUpTheLeadAndItsClaimsAndIsDownUntilItDispatchesAgain() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        TaskSpec spec = Simulation.cron("task", "* * * * * *");
        nodes.node()
                .run(first -> nodes.node()
                        .withPropertyValues("leader.candidate=false")
                        .run(second -> {
                            BootNodes.awaitLeading(first);
                            BootNodes.becomeCandidate(second);
                            LeaderHealthIndicator health = first.getBean(LeaderHealthIndicator.class);
                            var unused = first.getBean(ElectionSchedules.class).add(spec, ticket -> release.join());
                            var unusedToo = second.getBean(ElectionSchedules.class)
                                    .add(spec, ticket -> new Thread(() -> run(ticket)).start());
                            try {
                                nodes.fires.awaitInTermOf(second.getBean(LeaderElection.class), "fired");
                                assertThat(health.health().getStatus()).isEqualTo(Status.DOWN);
                                assertThat(health.health().getDetails()).containsEntry("dispatching", false);
                            } finally {
                                release.complete(null);
                            }
                            second.close();
                            eventually().until(() -> health.health().getStatus().equals(Status.UP));
                        }));
    }

    private void run(Ticket ticket) {
        ticket.redeem(
                fire -> {
                    nodes.fires.add("fired");
                    return Outcome.SUCCEEDED;
                },
                () -> {});
    }
}
