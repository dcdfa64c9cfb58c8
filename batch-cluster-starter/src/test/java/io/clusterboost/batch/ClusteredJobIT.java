package io.clusterboost.batch;

import static io.clusterboost.batch.TestCluster.eventually;
import static io.clusterboost.batch.TestCluster.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.batch.TestCluster.Node;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.launch.JobExecutionNotRunningException;
import org.springframework.batch.core.launch.JobInstanceAlreadyCompleteException;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.context.SmartLifecycle;

/** Two healthy nodes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClusteredJobIT {

    private final TestCluster cluster = newCluster();
    private final Script script = cluster.script;
    private Node a;
    private Node b;
    private String table;

    TestCluster newCluster() {
        return new TestCluster();
    }

    @BeforeAll
    void start() {
        a = cluster.start(
                "a",
                "has-rare-job=true",
                "spring.application.version=2",
                "batch.cleanup-interval=200ms",
                "batch.jobs.narrow.max-partitions=2",
                "batch.jobs.hurried.timeout=500ms",
                "batch.jobs.endless.timeout=500ms",
                "batch.jobs.versioned.same-version=true");
        b = cluster.start("b", "spring.application.version=1");
    }

    @AfterAll
    void stop() {
        cluster.close();
    }

    @BeforeEach
    void reset() {
        script.reset();
        table = cluster.newTable();
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy", "stock"})
    void twoInstancesRunAtOnceOnBothNodesWithTheirOwnScopedBeans(String job) {
        String other = cluster.newTable();
        script.slowDown();
        CompletableFuture<JobExecution> first = a.launch(job, table);
        eventually(() -> script.workingNodes.size() == 2);
        CompletableFuture<JobExecution> second = b.launch(job, other);
        if (job.equals("copy")) {
            eventually(() -> cluster.rowsIn(table) > 0 && cluster.rowsIn(other) > 0);
        }
        script.speedUp();

        assertThat(first.join().getAllFailureExceptions()).isEmpty();
        assertThat(second.join().getAllFailureExceptions()).isEmpty();
        cluster.assertCopiedOnce(table);
        cluster.assertCopiedOnce(other);
        eventually(() -> script.scopedBeansOpen.get() == 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy", "stock"})
    void aWorkersExceptionReachesTheManagerWithItsStack(String job) throws Exception {
        script.hook = (node, id) -> {
            if (node.equals("b")) {
                throw new ArithmeticException("not on b");
            }
            Thread.sleep(script.workingNodes.contains("b") ? 0 : 50);
        };

        JobExecution failed = a.run(job, table);

        assertThat(failed.getStatus()).isEqualTo(BatchStatus.FAILED);
        assertThat(failed.getAllFailureExceptions())
                .anySatisfy(failure -> assertThat(failure)
                        .hasStackTraceContaining("ArithmeticException: not on b")
                        .hasStackTraceContaining("Script.row"));
        script.speedUp();
        assertThat(b.operator().restart(failed).getStatus()).isEqualTo(BatchStatus.COMPLETED);
        cluster.assertCopiedOnce(table);
        assertThat(script.taskletRuns).hasValue(1);
        assertThat(script.events).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy", "stock"})
    void anotherNodeStopsAndRestartsTheJob(String job) throws Exception {
        script.slowDown();
        CompletableFuture<JobExecution> running = a.launch(job, table);
        eventually(() -> script.workingNodes.size() == 2);
        JobExecution seen = b.last(job, table);

        assertThat(b.operator().stop(seen)).isTrue();

        assertThat(running.join().getStatus()).isEqualTo(BatchStatus.STOPPED);
        assertThat(b.last(job, table).getStatus()).isEqualTo(BatchStatus.STOPPED);
        assertThat(cluster.rowsIn(table)).isLessThan(Jobs.ROWS);
        assertThatThrownBy(() -> b.operator().stop(seen)).isInstanceOf(JobExecutionNotRunningException.class);
        script.speedUp();
        assertThat(b.operator().restart(seen).getStatus()).isEqualTo(BatchStatus.COMPLETED);
        cluster.assertCopiedOnce(table);
    }

    @Test
    void aWorkerOnAnotherNodeMakesTheStepKeepTheOrder() throws Exception {
        cluster.database.execute("alter table " + table + " add primary key (id)");
        CountDownLatch folded = new CountDownLatch(1);
        // The manager's workers wait in the first half, which leaves the second to the other node.
        script.hook = (node, id) -> {
            if (id > Jobs.ROWS / 2) {
                folded.countDown();
            } else if (node.equals("a")) {
                folded.await();
            }
        };

        assertThat(a.run("folded", table).getAllFailureExceptions()).isEmpty();

        assertThat(cluster.rowsIn(table)).isEqualTo(Jobs.ROWS / 2 + 1);
        assertThat(cluster.jdbc.queryForObject("select label from " + table + " where id = 0", String.class))
                .isEqualTo("row " + Jobs.ROWS);
    }

    @Test
    void simultaneousLaunchesAndRestartsRunOnce() throws Exception {
        script.slowDown();
        JobExecution stopped = race(() -> a.run("copy", table), () -> b.run("copy", table));
        race(() -> a.operator().restart(stopped), () -> b.operator().restart(stopped));

        assertThat(a.repository().getJobExecutions(stopped.getJobInstance())).hasSize(2);
        script.speedUp();
        a.run("copy", table);
        cluster.assertCopiedOnce(table);
        assertThatThrownBy(() -> b.run("copy", table)).isInstanceOf(JobInstanceAlreadyCompleteException.class);
    }

    /** Lets four launches race, checks that three are refused, and stops the winner. */
    private JobExecution race(Callable<JobExecution> one, Callable<JobExecution> other) throws Exception {
        List<CompletableFuture<JobExecution>> launches =
                List.of(inBackground(one), inBackground(other), inBackground(one), inBackground(other));
        eventually(() -> launches.stream().filter(CompletableFuture::isDone).count() == 3);
        CompletableFuture<JobExecution> winner =
                launches.stream().filter(each -> !each.isDone()).findFirst().orElseThrow();
        launches.stream()
                .filter(CompletableFuture::isDone)
                .forEach(loser -> assertThatThrownBy(loser::join).hasCauseInstanceOf(JobExecutionException.class));
        int before = cluster.rowsIn(table);
        eventually(() -> cluster.rowsIn(table) > before);
        a.operator().stop(a.last("copy", table));
        return winner.join();
    }

    @Test
    void abandoningStraightAfterAStopEndsTheJob() throws Exception {
        script.slowDown();
        CompletableFuture<JobExecution> running = a.launch("copy", table);
        eventually(() -> cluster.rowsIn(table) > 0);
        JobExecution seen = b.last("copy", table);

        b.operator().stop(seen);
        b.operator().abandon(seen);

        assertThat(running.join().getStepExecutions()).last().returns(BatchStatus.STOPPED, StepExecution::getStatus);
        assertThat(b.last("copy", table).getStatus()).isEqualTo(BatchStatus.ABANDONED);
    }

    @Test
    void aStockChunkThatFailsAtItsCommitInAnotherDatabaseIsNotSkipped() throws Exception {
        cluster.database.execute(
                "create table deferred (id bigint unique deferrable initially deferred)",
                "insert into deferred values (15)");
        assertThat(a.run("apart", "deferred").getStatus()).isEqualTo(BatchStatus.FAILED);
        cluster.database.execute("delete from deferred where id = 15");

        assertThat(b.run("apart", "deferred").getStatus()).isEqualTo(BatchStatus.COMPLETED);

        assertThat(cluster.rowsIn("deferred")).isEqualTo(StockChunkJobs.ROWS);
    }

    @ParameterizedTest
    @CsvSource({"apart, 11, 10", "apartWithLookup, 11, 10", "apartInTheOlderStyle, 11, 10", "together, -11, 20"})
    void aCrashBesideAStockCommitLosesNoChunkAndInOneDatabaseRepeatsNone(String job, long crashAt, int committed)
            throws Exception {
        // As in a crash, an open chunk rolls back and its node records nothing more.
        script.hook = (node, id) -> {
            if (id == crashAt) {
                cluster.jdbc.update(
                        "update cb_job_owner set node_id = 'gone', token = 'x' where owner_key like ?", job + ":%");
                throw new IllegalStateException("dead");
            }
        };
        a.run(job, table);
        eventually(() -> !script.events.isEmpty());
        assertThat(cluster.rowsIn(table)).isEqualTo(committed);

        script.speedUp();
        assertThat(b.run(job, table).getStatus()).isEqualTo(BatchStatus.COMPLETED);
        assertThat(cluster.jdbc.queryForList("select id from " + table + " order by id", Long.class))
                .isEqualTo(
                        LongStream.rangeClosed(1, StockChunkJobs.ROWS).boxed().toList());
    }

    @Test
    void aFastClockOnAnEarlierManagerDoesNotRunAFinishedStepAgain() throws Exception {
        AtomicInteger oneShotRuns = new AtomicInteger();
        script.hook = (node, id) -> {
            if (id > 0 || oneShotRuns.incrementAndGet() == 1) {
                throw new IllegalStateException("not now");
            }
        };
        long first = a.run("skewed", table).getId();
        cluster.jdbc.update(
                "update batch_step_execution set create_time = create_time + interval '1 hour' where job_execution_id = ?",
                first);

        b.run("skewed", table);
        b.run("skewed", table);

        assertThat(oneShotRuns).hasValue(2);
    }

    @Test
    void abandoningRemovesTheCheckpoints() throws Exception {
        script.hook = (node, id) -> {
            throw new IllegalStateException("always");
        };
        JobExecution failed = a.run("copy", table);
        String ofRun = "select count(*) from cb_step_run where epoch = "
                + List.copyOf(failed.getStepExecutions()).get(1).getId();
        a.context().getBean("batchCheckpointCleaner", SmartLifecycle.class).stop();
        assertThat(cluster.jdbc.queryForObject(ofRun, Integer.class))
                .as("kept for a restart")
                .isOne();
        a.context().getBean("batchCheckpointCleaner", SmartLifecycle.class).start();

        b.operator().abandon(failed);

        eventually(() -> cluster.jdbc.queryForObject(ofRun, Integer.class) == 0);
        assertThat(cluster.jdbc.queryForList("select * from cb_job_owner")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rare", "versioned"})
    void aNodeWithoutTheJobOrTheVersionGetsNoPartitions(String job) {
        script.slowDown();
        CompletableFuture<JobExecution> running = a.launch(job, table);
        eventually(() -> cluster.rowsIn(table) > 20);
        script.speedUp();

        assertThat(running.join().getStatus()).isEqualTo(BatchStatus.COMPLETED);
        assertThat(script.workingNodes).containsExactly("a");
        cluster.assertCopiedOnce(table);
    }

    @Test
    void aJobKeepsToItsLimitOnPartitions() {
        script.slowDown();
        CompletableFuture<JobExecution> running = a.launch("narrow", table);
        eventually(() -> script.mostAtOnce.get() == 2 && cluster.rowsIn(table) > 30);
        script.speedUp();

        assertThat(running.join().getStatus()).isEqualTo(BatchStatus.COMPLETED);
        assertThat(script.mostAtOnce).hasValue(2);
        cluster.assertCopiedOnce(table);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hurried", "endless"})
    void aJobOfAnyKindFailsAtItsTimeout(String job) throws Exception {
        script.slowDown();

        a.run(job, table);

        JobExecution stored = b.last(job, table);
        assertThat(stored.getStatus()).isEqualTo(BatchStatus.FAILED);
        assertThat(stored.getExitStatus().getExitDescription()).contains("past its timeout");
    }

    @Test
    void farMoreSimultaneousLaunchesThanTurnsAllComplete() {
        List<String> tables = Stream.generate(cluster::newTable).limit(60).toList();

        List<CompletableFuture<JobExecution>> runs = IntStream.range(0, tables.size())
                .mapToObj(job -> (job % 2 == 0 ? a : b).launch(job % 15 == 0 ? "stock" : "copy", tables.get(job)))
                .toList();

        assertThat(runs).extracting(run -> run.join().getStatus()).containsOnly(BatchStatus.COMPLETED);
        tables.forEach(cluster::assertCopiedOnce);
    }
}
