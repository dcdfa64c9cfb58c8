package io.clusterboost.failover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.batch.core.BatchStatus.COMPLETED;
import static org.springframework.batch.core.BatchStatus.FAILED;
import static org.springframework.batch.core.BatchStatus.STOPPED;
import static org.springframework.batch.core.BatchStatus.STOPPING;
import static org.springframework.batch.core.BatchStatus.UNKNOWN;

import io.clusterboost.test.Node;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** The outcome of each fault that docs/reference/guarantees.md lists, with default settings. */
abstract class FaultTable extends ClusterFixture {

    @Test
    void aKilledWorkersPartitionsContinueAndANodeThatJoinsGetsWork() {
        startCopy();
        worker.kill();
        run.awaitTakeoverFrom(worker);
        long committed = run.progress().rowsBy(worker.name());
        manager.awaitOutput("event PartitionTakeoverEvent.*" + worker + "\\b");

        run.awaitWorkBy(List.of(rig.nodes().start()));

        assertThat(run.progress().rowsBy(worker.name())).isPositive().isEqualTo(committed);
        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(COMPLETED);
    }

    @Test
    void aKilledManagersJobIsRestartedByAnotherNode() {
        startCopy();
        Progress before = run.progress();
        long resumes = rig.timesPrinted("event JobResumedEvent");
        manager.kill();
        run.awaitResumeAfter(before);
        run.awaitWorkBy(List.of(worker, bystander));

        assertThat(run.progress().rowsBy(manager.name())).isGreaterThanOrEqualTo(before.rowsBy(manager.name()));
        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(FAILED, COMPLETED);
        assertThat(run.stepStatuses("copy")).containsExactly(FAILED, COMPLETED);
        assertThat(run.executions().get(0).message()).contains(manager.name());
        assertThat(rig.timesPrinted("event JobResumedEvent")).isEqualTo(resumes + 1);
    }

    @Test
    void anExportKeepsItsSnapshotThoughItsManagerIsKilled() {
        startExport();
        String first = run.currentRun();
        Progress before = run.progress();

        manager.kill();

        run.awaitResumeAfter(before);
        run.awaitWorkBy(List.of(worker, bystander));
        awaitHolders(2);
        assertThat(run.currentRun()).isEqualTo(first);
        assertThat(run.finish()).isEqualTo(new Comparison(Ledger.ACCOUNTS, 0, 0, 0));
        assertThat(run.statuses()).containsExactly(FAILED, COMPLETED);
        awaitHolders(0);
    }

    @Test
    void aFrozenWorkerIsTakenOverAndRejoinsOnWaking() {
        startCopy();
        worker.freeze();
        run.awaitTakeoverFrom(worker);
        worker.thaw();
        rig.awaitOneCluster();
        run.awaitWorkBy(all);

        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(COMPLETED);
    }

    @Test
    void aWorkerFrozenInsideCopyLosesItsLocksAndCommitsNothingOnWaking() {
        // Quick enough for chunks of over a hundred rows: a few go by a plain insert.
        startCopy("micros=2000");
        Await.that("every worker to begin a COPY").until(this::frozeInsideCopy);
        Await.that("a COPY to wait for its client")
                .during(Duration.ofMillis(200))
                .until(() -> copiesWaitingFor("Client") > 0);
        assertFinishesExactlyOnce();
        Await.that("that COPY to be ended").until(() -> copiesWaitingFor("Client") == 0);

        worker.thaw();
        rig.awaitOneCluster();
        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(COMPLETED);
    }

    /** A COPY that waits for the table has sent no row yet, so one whose client freezes then stays inside it. */
    private boolean frozeInsideCopy() throws SQLException {
        try (Connection blocker = rig.databases().target().dataSource().getConnection()) {
            blocker.setAutoCommit(false);
            blocker.createStatement().execute("lock table " + run.table());
            Await.that("every worker to wait for the table")
                    .until(() -> waitingFor("Lock", "%" + run.table() + "%")
                            == run.progress().held());
            boolean allCopy = copiesWaitingFor("Lock") == run.progress().held();
            if (allCopy) {
                worker.freeze();
            }
            blocker.rollback();
            if (!allCopy) {
                // The wait has made their next chunks small.
                long rows = run.progress().rows();
                Await.that("chunks to grow again").until(() -> run.progress().rows() > rows + 2000);
            }
            return allCopy;
        }
    }

    private long copiesWaitingFor(String what) {
        return waitingFor(what, "copy%");
    }

    private long waitingFor(String what, String statement) {
        return rig.databases()
                .inTarget()
                .sql(
                        "select count(*) from pg_stat_activity where state = 'active' and query ilike ? and wait_event_type = ?")
                .params(statement, what)
                .query(Long.class)
                .single();
    }

    @Test
    void aFrozenManagerIsReplacedAndOnWakingRunsNoStepAndOverwritesNoStatus() {
        Request launch = startCopy();
        Progress before = run.progress();
        manager.freeze();
        run.awaitResumeAfter(before);
        Execution failed = run.executions().get(0);

        manager.thaw();
        assertThat(launch.reply()).doesNotStartWith("COMPLETED");
        rig.awaitOneCluster();
        run.awaitWorkBy(all);

        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(FAILED, COMPLETED);
        assertThat(run.stepStatuses("copy")).containsExactly(FAILED, COMPLETED);
        assertThat(run.executions().get(0)).isEqualTo(failed);
    }

    @Test
    void aRollingRestartOfWorkersAndManagersNeverShowsFailed() {
        startCopy();
        for (Node old : List.of(worker, manager, bystander)) {
            old.terminate();
            assertThat(old.awaitExit()).isEqualTo(143);
            assertThat(run.progress().anyHeldBy(old.name()))
                    .as("a partition still held by " + old)
                    .isFalse();
            run.awaitWorkBy(rig.fill());
        }

        assertFinishesExactlyOnce();
        assertThat(run.statuses()).startsWith(STOPPED).doesNotContain(FAILED, UNKNOWN);
    }

    @Test
    void anOperatorsStopWinsOverAHandOver() {
        startCopy();
        run.hold();
        run.operate(bystander, "stop");
        Await.that("the stop to be recorded").until(() -> run.is(STOPPING) || run.is(STOPPED));
        manager.terminate();
        run.release();
        manager.awaitExit();

        run.await(STOPPED);
        assertNothingResumes();
        assertThat(run.progress().held()).isZero();

        run.operate(worker, "restart");
        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(STOPPED, COMPLETED);
    }

    @Test
    @EnabledIf(value = "nodesConnect", disabledReason = "There is no connection between the nodes to cut")
    void aWorkerThatIsCutOffIsTakenOverAndWorksAgainAfterTheRepair() {
        startCopy();
        worker.cut();
        Await.that("the cut to be noticed").until(() -> !Rig.members(manager).contains(worker.name()));
        run.awaitWorkBy(List.of(manager));

        worker.repair();
        run.awaitWorkBy(rig.awaitOneCluster());
        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(COMPLETED);
    }

    @Test
    @EnabledIf(value = "nodesConnect", disabledReason = "There is no connection between the nodes to cut")
    void aManagerThatIsCutOffFinishesItsJob() {
        startCopy();
        manager.cut();
        Await.that("the cut to be noticed").until(() -> Rig.members(manager).equals(manager.name()));
        assertFinishesExactlyOnce();

        manager.repair();
        rig.awaitOneCluster();
        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(COMPLETED);
    }

    @Test
    void noNodeLosesItsJobWhenTheDatabaseIsDownForLongerThanALease() {
        startCopy();
        rig.databases().server().stop();
        Await.that("the nodes to sit it out")
                .during(Duration.ofSeconds(6))
                .until(() -> rig.nodes().alive().equals(all));
        rig.databases().server().start();
        run.awaitWorkBy(all);

        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(COMPLETED);
        assertThat(run.stepStatuses("%")).containsOnly(COMPLETED);
    }

    @Test
    void lostCommitRepliesDoubleNothingAndFailNothing() {
        startCopy();
        for (int loss = 0; loss < 12; loss++) {
            CompletableFuture<Void> lost = proxy.loseReply("COMMIT\0");
            Await.that("a commit").until(lost::isDone);
        }
        run.awaitWorkBy(all);

        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(COMPLETED);
        assertThat(run.stepStatuses("%")).containsOnly(COMPLETED);
    }

    @Test
    void theJobResumesWhenAllNodesAreKilledAndOneStartsAgain() {
        startCopy();
        // Frozen first, so that none sees another die.
        all.forEach(Node::freeze);
        all.forEach(Node::kill);
        run.awaitWorkBy(List.of(rig.nodes().start()));

        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(FAILED, COMPLETED);
    }
}
