package io.clusterboost.failover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.batch.core.BatchStatus.ABANDONED;
import static org.springframework.batch.core.BatchStatus.COMPLETED;
import static org.springframework.batch.core.BatchStatus.FAILED;
import static org.springframework.batch.core.BatchStatus.STOPPED;

import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The table of faults, and the cases in which a job must not go on by itself. */
class PostgresFaultsIT extends FaultTable {

    private static final long STOCK_ROWS = 1200;

    @BeforeAll
    void open() {
        Databases databases = new Databases(Product.POSTGRESQL, Product.POSTGRESQL.server(), ROWS);
        open(databases, UnaryOperator.identity(), databases.server().port());
    }

    @Test
    void aPartitionThatKeepsKillingItsNodeFailsTheJobAndSparesTheThirdNode() {
        run = rig.newRun("framed", ROWS, "exhaustAt=" + ROWS / 2);
        run.startOn(manager);
        Await.that("the job to be given up").until(() -> run.isGivenUp());
        assertNothingResumes();

        assertThat(rig.nodes().alive()).hasSize(1);
        run.hurry();
        run.operate(rig.nodes().alive().get(0), "restart");
        assertFinishesExactlyOnce();
    }

    @Test
    void aKilledManagersTaskletIsFailedAndNotRerunWhileALiveNodesJobIsLeftAlone() {
        Run other = rig.newRun("payment", 0);
        other.startOn(bystander);
        run = rig.newRun("payment", 0);
        run.startOn(manager);
        Await.that("the payment to begin").until(() -> timesRun("pay") == 1);
        manager.kill();

        assertThat(run.await(FAILED).message()).contains(manager.name());
        Await.that("the reason").until(() -> run.await(FAILED).message().contains("does not resume by itself"));
        assertNothingResumes();
        assertThat(timesRun("pay")).isOne();
        assertThat(run.stepStatuses("pay")).containsExactly(FAILED);

        other.hurry();
        other.await(COMPLETED);
        assertThat(other.statuses()).containsExactly(COMPLETED);
        assertThat(run.operate(worker, "abandon").reply()).startsWith(ABANDONED.name());
    }

    @Test
    void anOrdinaryExceptionFailsTheJobWithItsMessageAndStack() {
        run = rig.newRun("framed", ROWS, "micros=100", "failAt=" + ROWS / 2);
        assertThat(run.startOn(manager).reply())
                .startsWith("FAILED")
                .contains("IllegalArgumentException: Row 30000 is refused");
        assertThat(run.await(FAILED).message()).contains("Pace.process");

        run.hurry();
        run.operate(worker, "restart");
        assertFinishesExactlyOnce();
    }

    @Test
    void aStoppedExportIsHeldByNoNodeAndStartsOver() {
        startExport();

        run.operate(worker, "stop");

        run.await(STOPPED);
        awaitHolders(0);
        run.hurry();
        run.operate(bystander, "restart");
        assertThat(run.finish()).isEqualTo(new Comparison(Ledger.ACCOUNTS, 0, 0, 0));
    }

    @Test
    void aPauseHoldsEveryNodeAndAllGoOnAfterIt() {
        TestDatabase target = rig.databases().target();
        target.execute("create table pause (reason text)");
        run = rig.newRun("pausing", ROWS, SLOW);
        run.startOn(manager);
        run.awaitWorkBy(all);

        target.execute("insert into pause values ('the standby lags')");

        Progress held = Await.that("every worker to let go").until(run::progress, now -> now.held() == 0);
        Await.that("no more rows")
                .during(Duration.ofSeconds(1))
                .until(() -> run.progress().rows() == held.rows());
        target.execute("delete from pause");
        run.awaitWorkBy(all, held);
        assertThat(run.finish()).isEqualTo(new Comparison(ROWS, 0, 0, 0));
    }

    @Test
    void simultaneousLaunchesRunTheInstanceOnce() {
        run = rig.newRun("framed", ROWS, SLOW);
        List<Request> launches = all.stream().map(run::startOn).toList();
        Await.that("two refusals")
                .until(() -> launches.stream().filter(Request::isAnswered).count() == 2);

        assertThat(launches)
                .filteredOn(Request::isAnswered)
                .extracting(Request::reply)
                .allMatch(reply -> reply.contains("JobExecutionAlreadyRunningException"));
        assertFinishesExactlyOnce();
        assertThat(run.statuses()).containsExactly(COMPLETED);
    }

    @Test
    void aStockPartitionedStepThatLosesAWorkerFailsAndWaitsForARestart() {
        killAWorkerOf("stock");
        assertThat(run.await(FAILED).message()).contains(worker.name());
        assertNothingResumes();

        run.operate(bystander, "restart");
        assertFinishesAtLeastOnce();
    }

    @Test
    void aStockPartitionedStepThatLosesAWorkerResumesIfItsJobOptsIn() {
        killAWorkerOf("repeatable");
        assertFinishesAtLeastOnce();
    }

    private void killAWorkerOf(String job) {
        run = rig.newRun(job, STOCK_ROWS, "micros=50000");
        run.startOn(manager);
        worker.awaitOutput("ran slice for " + run.table() + "\\.");
        worker.kill();
    }

    /** Such a step is not fenced: a chunk that was committed just before its checkpoint is written again. */
    private void assertFinishesAtLeastOnce() {
        assertThat(run.finish())
                .extracting(Comparison::sourceRows, Comparison::missing, Comparison::foreign)
                .containsExactly(STOCK_ROWS, 0L, 0L);
        assertThat(run.statuses()).containsExactly(FAILED, COMPLETED);
    }
}
