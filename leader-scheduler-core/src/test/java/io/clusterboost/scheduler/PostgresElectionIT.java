package io.clusterboost.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TcpProxy;
import io.clusterboost.test.TestDatabase;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.scheduling.Trigger;

class PostgresElectionIT extends JdbcContract {

    @Override
    DatabaseServer.Builder server() {
        return DatabaseServer.postgres();
    }

    @Test
    void aFireWhoseClaimLostItsReplyRunsOnce() {
        try (TcpProxy proxy = TcpProxy.to("127.0.0.1", port())) {
            Contender node = joinAndLead(proxy.port());
            Fires fires = new Fires();
            CompletableFuture<Void> lost = proxy.loseReply(" 4102444800000 ");
            Trigger nowThenIn2100 = context ->
                    context.lastScheduledExecution() == null ? Instant.now() : Instant.parse("2100-01-01T00:00:00Z");
            var unused = node.scheduler().schedule(new NamedTask("doubt", () -> fires.add("doubt")), nowThenIn2100);
            Patience.eventually()
                    .untilAsserted(
                            () -> assertThat(node.scheduler().getTasks().get(0).lastFire())
                                    .isNotNull()
                                    .extracting(TaskStatus.LastFire::outcome)
                                    .isEqualTo(Outcome.SUCCEEDED));
            assertThat(lost).isDone();
            assertThat(fires.of("doubt")).hasSize(1);
            node.context().close();
        }
    }

    @Test
    void aUserWhoMayNotCreateTablesIsShownTheScript() {
        try (TestDatabase empty = server.createDatabase();
                JdbcLeaderElection election = new JdbcLeaderElection(connections(empty.createUser()))) {
            assertThatThrownBy(election::start)
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("create table cb_leader");
        }
    }
}
