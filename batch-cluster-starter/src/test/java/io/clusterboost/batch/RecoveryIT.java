package io.clusterboost.batch;

import static io.clusterboost.batch.TestCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.clusterboost.batch.TestCluster.Node;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.batch.internal.ownership.OwnershipLostException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.launch.JobExecutionAlreadyRunningException;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/** Nodes that leave, and rows that they leave behind. Kills and freezes need processes, and are tested with those. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecoveryIT {

    private final TestCluster cluster = new TestCluster();
    private final Script script = cluster.script;
    private final String table = cluster.newTable();

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void aLeavingManagerHandsOverToANodeThatAdoptsAndAStaleStopStillWins() throws Exception {
        Node a = cluster.start("a", "batch.cluster.launch-only=true");
        Node passing = cluster.start("passing", "batch.cluster.adopt=false");
        script.slowDown();
        CompletableFuture<JobExecution> running = a.launch("copy", table);
        eventually(() -> cluster.rowsIn(table) > 0);
        assertThat(script.workingNodes).containsExactly("passing");

        a.context().close();

        JobExecution first = running.join();
        assertThat(passing.last("copy", table).getStatus()).isEqualTo(BatchStatus.STOPPED);
        assertThat(cluster.jdbc.queryForObject("select job_name from cb_job_owner", String.class))
                .as("a name that release 0.1.0 would resume")
                .isNotEqualTo("copy");
        Node b = cluster.start("b");
        eventually(() -> script.workingNodes.contains("b"));
        assertThat(script.events)
                .containsExactly(new JobResumedEvent(
                        "copy", first.getId(), b.last("copy", table).getId(), "a"));

        assertThat(passing.operator().stop(first)).isTrue();

        eventually(() -> cluster.jdbc.queryForList("select * from cb_job_owner").isEmpty());
        assertThat(b.last("copy", table).getStatus()).isEqualTo(BatchStatus.STOPPED);
        script.speedUp();
        assertThat(b.run("copy", table).getStatus()).isEqualTo(BatchStatus.COMPLETED);
        cluster.assertCopiedOnce(table);
        assertThat(script.taskletRuns).hasValue(1);
    }

    @Test
    void onlyThisApplicationsOwnedExecutionsAreClosedAndAnOldOneIsNotResumed() {
        Node a = cluster.start("a");
        JobExecution unowned = leftBehind(a, "unowned");
        JobExecution foreign = leftBehind(a, "foreign");
        JobExecution old = leftBehind(a, "old");
        cluster.jdbc.update("delete from cb_job_owner where job_execution_id = ?", unowned.getId());
        cluster.jdbc.update(
                "update cb_job_owner set application = 'other', node_id = 'gone', token = 'x' where job_execution_id = ?",
                foreign.getId());
        cluster.jdbc.update(
                "update cb_job_owner set node_id = 'gone', token = 'y' where job_execution_id = ?", old.getId());

        eventually(() -> !script.events.isEmpty());

        assertThat(script.events).singleElement().asString().contains("last heard of more than PT1H ago");
        assertThat(a.last("copy", "old").getStatus()).isEqualTo(BatchStatus.FAILED);
        assertThat(a.last("copy", "old").getExitStatus().getExitDescription())
                .contains("node a was lost", "does not resume by itself");
        assertThat(a.last("copy", "unowned").isRunning()).isTrue();
        assertThat(a.last("copy", "foreign").isRunning()).isTrue();
        assertThatThrownBy(() -> a.run("copy", "foreign")).isInstanceOf(JobExecutionAlreadyRunningException.class);
        assertThatThrownBy(() -> a.repository().createStepExecution("late", old, new ExecutionContext()))
                .isInstanceOf(OwnershipLostException.class);
    }

    @Test
    void aLeavingNodeFinishesItsTaskletsAndOnlyWhatItCutShortResumes() {
        Node a = cluster.start("a");
        Node b = cluster.start("b");
        CountDownLatch closing = new CountDownLatch(1);
        AtomicInteger waiting = new AtomicInteger();
        script.hook = (node, id) -> {
            if (id == 0) {
                waiting.incrementAndGet();
                closing.await();
            }
            Thread.sleep(100);
        };
        List<CompletableFuture<JobExecution>> jobs = Stream.of("lastStep", "moreSteps", "gated", "parent")
                .map(job -> a.launch(job, table))
                .toList();
        eventually(() -> waiting.get() == 3 && cluster.rowsIn(table) > 0);

        CompletableFuture<Void> closed = CompletableFuture.runAsync(a.context()::close);
        jobs.get(3).join();
        closing.countDown();
        closed.join();

        eventually(() -> b.last("moreSteps", table).getStatus() == BatchStatus.COMPLETED);
        assertThat(waiting).hasValue(3);
        script.speedUp();
        eventually(() -> cluster.jdbc.queryForList("select * from cb_job_owner").isEmpty());
        assertThat(Stream.of("lastStep", "moreSteps", "gated", "parent")
                        .map(job -> b.last(job, table).getStatus()))
                .containsExactly(
                        BatchStatus.COMPLETED, BatchStatus.COMPLETED, BatchStatus.STOPPED, BatchStatus.COMPLETED);
        assertThat(script.events)
                .filteredOn(JobResumedEvent.class::isInstance)
                .extracting("jobName")
                .containsExactlyInAnyOrder("moreSteps", "parent");
        cluster.assertCopiedOnce(table);
    }

    @Test
    void aShutdownWaitsForALaunchThatIsUnderWayAndRefusesLaterOnes() throws Exception {
        Node a = cluster.start("a");
        Node b = cluster.start("b");
        Job job = a.context().getBean("copy", Job.class);
        JobRepository repository = a.repository();
        JobExecution created = leftBehind(a, table);
        AtomicInteger attempts = new AtomicInteger();
        Ownership ownership = a.context().getBean(Ownership.class);

        CompletableFuture<Void> closed = CompletableFuture.runAsync(a.context()::close);
        eventually(() -> catchThrowable(() -> ownership
                        .acquire("probe" + attempts.incrementAndGet(), "probe")
                        .ifPresent(ownership::drop))
                != null);
        assertThatThrownBy(() -> repository.createJobExecution("copy", TestCluster.parameters("late")))
                .hasMessageContaining("shutting down");
        job.execute(created);
        closed.join();

        eventually(() -> b.last("copy", table).getStatus() == BatchStatus.COMPLETED);
        assertThat(b.repository().getJobExecution(created.getId()).getStatus()).isNotEqualTo(BatchStatus.FAILED);
        cluster.assertCopiedOnce(table);
    }

    @Test
    void historyGoesOnlyForInstancesThatEndedForGood() throws Exception {
        Node a = cluster.start("a", "batch.cluster.history-retention=100ms");
        script.hook = (node, id) -> {
            throw new IllegalStateException("always");
        };
        String failedTable = cluster.newTable();
        a.run("copy", failedTable);
        script.speedUp();
        a.run("copy", table);

        eventually(() -> cluster.jdbc.queryForObject("select count(*) from batch_job_instance", Integer.class) == 1);

        assertThat(a.last("copy", failedTable).getStatus()).isEqualTo(BatchStatus.FAILED);
    }

    private static JobExecution leftBehind(Node node, String name) {
        return node.repository().createJobExecution("copy", TestCluster.parameters(name));
    }
}
