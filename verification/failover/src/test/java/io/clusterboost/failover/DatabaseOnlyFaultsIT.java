package io.clusterboost.failover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.batch.core.BatchStatus.COMPLETED;
import static org.springframework.batch.core.BatchStatus.FAILED;

import io.clusterboost.failover.app.ServiceClient;
import io.clusterboost.harness.Starter;
import io.clusterboost.test.Node;
import io.clusterboost.test.TcpProxy;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** The same faults on nodes that have no Ignite on their class path, and no option that opens the JDK. */
class DatabaseOnlyFaultsIT extends PostgresFaultsIT {

    @Override
    Starter starter() {
        return Starter.JDBC;
    }

    @Test
    void aWorkerThatIsCutOffFromTheDatabaseIsTakenOverAndWorksAgainAfterTheRepair() {
        Databases databases = rig.databases();
        try (TcpProxy own =
                TcpProxy.to(databases.server().address(), databases.server().port())) {
            Node remote = rig.nodes()
                    .start(Rig.plainApplication(Starter.JDBC, databases, database -> database.through(own.port())));
            startCopy();
            run.awaitWorkBy(List.of(remote));

            own.blackhole();
            run.awaitTakeoverFrom(remote);
            own.repair();
            own.dropConnections();

            run.awaitWorkBy(List.of(remote));
            assertFinishesExactlyOnce();
            assertThat(run.statuses()).containsExactly(COMPLETED);
            remote.kill();
        }
    }

    @Test
    void aJobPassesBetweenNodesWithDifferentStartersAndStaysExact() {
        Node other = rig.nodes().start(Rig.plainApplication(Starter.IGNITE, rig.databases(), UnaryOperator.identity()));
        Rig.awaitReady(other);
        run = rig.newRun("framed", ROWS, SLOW);
        Request launch = run.startOn(other);
        run.awaitWorkBy(List.of(other));
        Progress before = run.progress();

        other.freeze();
        run.awaitResumeAfter(before);
        other.thaw();
        assertThat(launch.reply()).doesNotStartWith("COMPLETED");
        run.awaitWorkBy(all);
        all.forEach(Node::freeze);
        all.forEach(Node::kill);

        run.awaitWorkBy(List.of(other));
        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(FAILED, FAILED, COMPLETED);
        other.kill();
    }

    @Test
    void aKilledManagerRepeatsOnlyTheSendsInFlightAndTheCallsThatWereNotCommitted() {
        int rows = 4000;
        try (CountingService service = new CountingService("127.0.0.1")) {
            run = rig.newRun("notifying", rows, SLOW, service.parameter());
            run.startOn(manager);
            Await.that("some sends")
                    .until(() -> service.count(run.table(), "send").rows() > 50);
            service.holdSends();
            Await.that("sends in flight").until(() -> service.held() > 0);
            List<Long> committed = rig.databases()
                    .inTarget()
                    .sql("select id from " + run.table())
                    .query(Long.class)
                    .list();

            manager.kill();
            service.release();

            assertThat(run.finish()).isEqualTo(new Comparison(rows, 0, 0, 0));
            assertThat(List.of(service.count(run.table(), "call"), service.count(run.table(), "send")))
                    .allMatch(count -> count.hasOneKeyForEachOf(rows));
            assertThat(service.count(run.table(), "send").repeats()).isBetween(1L, (long) ServiceClient.MOST_CALLS);
            assertThat(service.repeatedRows(run.table(), "call")).doesNotContainAnyElementsOf(committed);
        }
    }
}
