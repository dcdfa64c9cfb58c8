package io.clusterboost.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.CompatibilityMode;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.scheduling.concurrent.SimpleAsyncTaskScheduler;

/** Runs the tables and statements for Oracle and SQL Server, all but clocks and collations, which H2 cannot imitate. */
class CompatibilityModesTest {

    @ParameterizedTest
    @EnumSource
    void electsClaimsAndPauses(CompatibilityMode mode) {
        Fires fires = new Fires();
        try (TestDatabase database = TestDatabase.h2();
                SimpleAsyncTaskScheduler threads = new SimpleAsyncTaskScheduler();
                JdbcLeaderElection election = new JdbcLeaderElection(mode.over(database))) {
            election.start();
            LeaderElectionTaskScheduler scheduler = new LeaderElectionTaskScheduler(election, threads);
            var unused = scheduler.scheduleAtFixedRate(
                    new NamedTask("tick", () -> fires.add("tick")), Duration.ofMillis(20));
            fires.awaitMore("tick", 3);
            scheduler.pause();

            assertThat(scheduler.getTasks().get(0).paused()).isTrue();
            assertThat(election.getParticipants()).containsEntry(election.getNodeName(), true);
        }
        assertThat(fires.instants("tick")).doesNotHaveDuplicates();
    }
}
