package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.readers.Plan;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.output.Persistence;
import io.clusterboost.steps.internal.output.Target;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PartitionTaker;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.StepTables;
import io.clusterboost.steps.internal.partition.WorkerId;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.jdbc.support.JdbcTransactionManager;

/** What must hold on every database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ParallelStepContract {

    StepRig rig;

    abstract TestDatabase database();

    @BeforeAll
    void start() {
        // With one worker nothing splits, so rows fail in their order.
        rig = new StepRig(database(), List.of(), "batch.jobs.thrice.max-partitions=1");
    }

    @AfterAll
    void stop() {
        rig.close();
    }

    static StepExecution stepOf(JobExecution execution) {
        return execution.getStepExecutions().iterator().next();
    }

    @Test
    void writesEveryRowAndMirrorsTheCounts() {
        String table = rig.newTable();

        JobExecution execution = rig.run(rig.steps
                .named("load")
                .read(Numbers.upTo(5000))
                .process(n -> n > 4000 ? null : new Row(n))
                .write(rig.into(table))
                .build());

        assertThat(execution.getAllFailureExceptions()).isEmpty();
        rig.assertHoldsOneTo(4000, table);
        StepExecution step = stepOf(execution);
        assertThat(List.of(step.getReadCount(), step.getWriteCount(), step.getFilterCount()))
                .containsExactly(5000L, 4000L, 1000L);
        assertThat(step.getExecutionContext().get("clusterboost.nodes")).isEqualTo(Map.of("local", 5000L));
    }

    @Test
    void restartsGoOnFromTheCheckpointsAndTheirCountsAddUp() {
        String table = rig.newTable();
        AtomicInteger failAt = new AtomicInteger();
        Job job = rig.job(
                "thrice",
                rig.steps
                        .named("load")
                        .read(Numbers.upTo(30))
                        .process(n -> {
                            if (n == failAt.get()) {
                                throw new IOException("no " + n);
                            }
                            return new Row(n);
                        })
                        .write(rig.into(table))
                        .chunkSize(2)
                        .partitions(1)
                        .build());
        long written = 0;
        for (int bad : new int[] {5, 18}) {
            failAt.set(bad);
            JobExecution failed = rig.run(job, new JobParameters());
            assertThat(failed.getAllFailureExceptions()).singleElement().hasToString("java.io.IOException: no " + bad);
            written += stepOf(failed).getWriteCount();
        }
        failAt.set(0);

        JobExecution last = rig.run(job, new JobParameters());

        assertThat(last.getStatus()).isEqualTo(BatchStatus.COMPLETED);
        rig.assertHoldsOneTo(30, table);
        assertThat(written + stepOf(last).getWriteCount()).isEqualTo(30);
    }

    @Test
    void inputWithNoKeyIsOneTransaction() {
        String table = rig.newTable();
        AtomicBoolean failing = new AtomicBoolean(true);
        Job job = rig.job(
                "keyless",
                rig.steps
                        .named("load")
                        .read(new Numbers(500, false))
                        .process(n -> new Row(n == 400 && failing.get() ? Math.toIntExact(Long.MAX_VALUE) : n))
                        .write(rig.into(table))
                        .build());

        assertThat(rig.run(job, new JobParameters()).getStatus()).isEqualTo(BatchStatus.FAILED);
        assertThat(rig.rowsOf(table)).isEmpty();
        failing.set(false);

        assertThat(stepOf(rig.run(job, new JobParameters())).getCommitCount()).isEqualTo(1);
        rig.assertHoldsOneTo(500, table);
    }

    @Test
    void aTakeEndsTheTransactionOfAHolderThatSleeps() {
        Sql sql = new Sql(rig.database.dataSource());
        StepTables.SCHEMA.ensure(sql.dataSource());
        Target target =
                new Target(sql, new JdbcTransactionManager(sql.dataSource()), true, Persistence.NONE, List.of());
        JdbcPartitionStore store = target.partitions("asleep");
        Plan plan = Numbers.upTo(10).plan(1);
        target.runs().create("asleep", "job", "step", 1);
        target.runs().store("asleep", 1, plan, PlanFacts.NONE, store);
        Partition free = store.find(1).orElseThrow();
        Partition held = free.takenBy(new WorkerId("crew", 1, "node"));
        assertThat(store.replace(free, held)).isTrue();
        CompletableFuture<Boolean> locked = new CompletableFuture<>();
        CompletableFuture<Void> awake = new CompletableFuture<>();
        CompletableFuture<?> sleeper = CompletableFuture.runAsync(() -> store.inTransaction(() -> {
            locked.complete(store.replace(held, held.advancedTo(held.checkpoint(), true)));
            awake.join();
            return true;
        }));
        assertThat(locked.join()).isTrue();

        try {
            assertThat(Backoff.retry(Duration.ofSeconds(20), () -> new PartitionTaker(store).evict(held, true)))
                    .isPresent();
        } finally {
            awake.complete(null);
        }

        await().until(sleeper::isDone);
        assertThat(sleeper).isCompletedExceptionally();
        assertThat(store.replace(held, held.advancedTo(held.checkpoint(), true)))
                .as("a stale token")
                .isFalse();
        assertThat(store.find(1).orElseThrow().state()).isEqualTo(Partition.State.FREE);
    }
}
