package io.clusterboost.steps;

import static io.clusterboost.steps.ParallelStepContract.stepOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.support.CompositeItemWriter;
import org.springframework.batch.infrastructure.support.transaction.ResourcelessTransactionManager;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.transaction.PlatformTransactionManager;

@Timeout(60)
class ParallelStepIT {

    private static StepRig rig;

    private final String table = rig.newTable();

    @BeforeAll
    static void start() {
        rig = new StepRig(
                TestDatabase.postgres(),
                List.of(),
                "batch.jobs.paced.rows-per-second=200",
                "batch.jobs.changed.max-partitions=1");
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    private ParallelStepBuilder load(Source<Integer> source, ItemProcessor<Integer, Row> processor) {
        return rig.steps.named("load").read(source).process(processor).write(rig.into(table));
    }

    @Test
    void idleWorkersGetPartOfASlowRange() {
        Set<Thread> onSlowRows = ConcurrentHashMap.newKeySet();

        rig.run(load(Numbers.upTo(30_000), n -> {
                    if (n > 25_000 && onSlowRows.size() < 3) {
                        onSlowRows.add(Thread.currentThread());
                        Thread.sleep(20);
                    }
                    return new Row(n);
                })
                .build());

        assertThat(onSlowRows).hasSize(3);
        rig.assertHoldsOneTo(30_000, table);
    }

    @Test
    void aSecondJobGetsItsTurnWhileTheFirstFillsEverySlot() {
        AtomicBoolean secondDone = new AtomicBoolean();
        Set<Thread> busy = ConcurrentHashMap.newKeySet();
        CompletableFuture<JobExecution> first = new SimpleAsyncTaskExecutor()
                .submitCompletable(() -> rig.run(load(Numbers.upTo(30_000), n -> {
                            busy.add(Thread.currentThread());
                            Thread.sleep(secondDone.get() ? 0 : 10);
                            return null;
                        })
                        .build()));
        await().until(() -> busy.size() == 3);

        rig.run(load(Numbers.upTo(10), Row::new).build());

        assertThat(first).isNotDone();
        secondDone.set(true);
        assertThat(first.join().getStatus()).isEqualTo(BatchStatus.COMPLETED);
        rig.assertHoldsOneTo(10, table);
    }

    /** A lower bound on the time, which no load on the machine can break. */
    @Test
    void aRateLimitHoldsForAllWorkersTogether() {
        JobExecution execution =
                rig.run(rig.job("paced", load(Numbers.upTo(300), Row::new).build()), new JobParameters());

        rig.assertHoldsOneTo(300, table);
        assertThat(Duration.between(execution.getStartTime(), execution.getEndTime()))
                .isGreaterThan(Duration.ofSeconds(1));
    }

    @Test
    void sourceAndTargetComeFromTheJob() {
        Job job = rig.job(
                "parameterised",
                rig.steps
                        .named("load")
                        .read(values -> Numbers.upTo(values.getLocalDate("day").getDayOfMonth()))
                        .process(Row::new)
                        .writeTo(values -> rig.into(values.getString("table")))
                        .build());
        JobParametersBuilder parameters = new JobParametersBuilder()
                .addString("day", LocalDate.of(2027, 3, 4).toString());

        assertThat(rig.run(job, parameters.toJobParameters()).getAllFailureExceptions())
                .singleElement()
                .asString()
                .contains("no parameter or context value named 'table'");
        rig.run(job, parameters.addString("table", table).toJobParameters());

        rig.assertHoldsOneTo(4, table);
    }

    @Test
    void aTransientErrorIsRetriedFromTheCheckpointOnlyInAFencedStep() {
        AtomicInteger calls = new AtomicInteger();
        ItemWriter<Row> own = chunk -> {
            chunk.forEach(row -> rig.jdbc().update("insert into " + table + " values (?)", row.n()));
            if (calls.incrementAndGet() == 2) {
                throw new QueryTimeoutException("deadlock", new SQLException("deadlock", "40P01"));
            }
        };
        ParallelStepBuilder step = rig.steps
                .named("own")
                .read(Numbers.upTo(40))
                .process(Row::new)
                .write(own)
                .chunkSize(5);

        assertThat(rig.run(step.build()).getStatus()).isEqualTo(BatchStatus.FAILED);
        rig.database.execute("truncate " + table);
        calls.set(0);
        JobExecution fenced = rig.run(step.transactionManager(rig.context.getBean(PlatformTransactionManager.class))
                .build());

        assertThat(ParallelStep.isFenced(stepOf(fenced))).isTrue();
        rig.assertHoldsOneTo(40, table);
    }

    @Test
    void aRestartAfterFailedPlanningPlans() {
        AtomicBoolean first = new AtomicBoolean(true);
        Job job = rig.job(
                "unplanned",
                rig.steps
                        .named("load")
                        .read(values -> Numbers.upTo(first.getAndSet(false) ? -1 : 30))
                        .process(Row::new)
                        .write(rig.into(table))
                        .build());

        assertThat(rig.run(job, new JobParameters()).getStatus()).isEqualTo(BatchStatus.FAILED);
        rig.run(job, new JobParameters());

        rig.assertHoldsOneTo(30, table);
    }

    @Test
    void aRestartWhoseCheckpointsAreGoneIsRefused() {
        Job job = rig.job(
                "forgotten", load(Numbers.upTo(10), n -> new Row(n / (10 - n))).build());
        String runId = new RunContext(stepOf(rig.run(job, new JobParameters())))
                .runId()
                .orElseThrow();
        new RunStore(new Sql(rig.database.dataSource())).delete(runId);

        assertFailsWith(rig.run(job, new JobParameters()), "has begun, but its checkpoints");
    }

    @Test
    void aChangedFileIsRefusedOnRestart(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("numbers.csv"), "n\n1\n2\n0\n");
        Job job = rig.job(
                "changed",
                rig.steps
                        .named("load")
                        .read(rig.context.getBean(Readers.class).csv(file, Row.class))
                        .process(row -> new Row(2 / row.n()))
                        .write(rig.into(table))
                        .chunkSize(1)
                        .build());
        assertFailsWith(rig.run(job, new JobParameters()), "by zero");
        Files.writeString(file, "n\n2\n1\n2\n");

        assertFailsWith(rig.run(job, new JobParameters()), "differs from the one that this run began with");

        rig.assertHoldsOneTo(2, table);
    }

    @Test
    void aValueThatDoesNotFitIsTracedToItsRowPastFilteredOnes() {
        rig.database.execute("alter table " + table + " add check (n <> 8)");

        assertFailsWith(
                rig.run(load(Numbers.upTo(10), n -> n % 2 == 0 ? new Row(n) : null)
                        .partitions(1)
                        .build()),
                "number 8: ");
    }

    @Test
    void withoutTheRightToCreateItsTablesTheStepShowsTheirDdl() {
        try (TestDatabase target = TestDatabase.postgres();
                TestDatabase limited = target.createUser()) {
            target.execute(
                    "create table t (n int)", "grant all on t to public", "revoke create on schema public from public");
            ItemWriter<Row> writer = new Writers(limited.dataSource()).table("t", Row.class);

            assertFailsWith(
                    rig.run(rig.steps
                            .named("load")
                            .read(Numbers.upTo(1))
                            .process(Row::new)
                            .write(writer)
                            .build()),
                    "create table cb_partition (");
        }
    }

    @Test
    void partsThatWouldGiveWrongOutputAreRefused() {
        assertFailsWith(
                rig.run(load(Numbers.upTo(1), Row::new)
                        .transactionManager(new ResourcelessTransactionManager())
                        .build()),
                "does not cover");
        assertFailsWith(
                rig.run(rig.steps
                        .named("load")
                        .read(Numbers.upTo(1))
                        .write(new CompositeItemWriter<>())
                        .build()),
                "ItemStream that all workers would share");
        assertThat(rig.rowsOf(table)).isEmpty();
    }

    @Test
    void aTargetThatRoutesByThreadIsRefused() {
        ThreadLocal<String> tenant = new ThreadLocal<>();
        AbstractRoutingDataSource routing = new AbstractRoutingDataSource() {
            @Override
            protected Object determineCurrentLookupKey() {
                return tenant.get();
            }
        };
        try (TestDatabase own = TestDatabase.h2()) {
            own.execute("create table " + table + " (n int)");
            routing.setTargetDataSources(Map.of("own", own.dataSource()));
            routing.setDefaultTargetDataSource(rig.database.dataSource());
            routing.afterPropertiesSet();
            tenant.set("own");

            JobExecution execution = rig.run(rig.steps
                    .named("load")
                    .read(Numbers.upTo(3))
                    .process(Row::new)
                    .write(new Writers(routing).table(table, Row.class))
                    .build());

            assertFailsWith(execution, "write.using(dataSource)");
            assertThat(rig.rowsOf(table)).isEmpty();
        }
    }

    private static void assertFailsWith(JobExecution execution, String message) {
        assertThat(execution.getStatus()).isEqualTo(BatchStatus.FAILED);
        assertThat(execution.getAllFailureExceptions())
                .singleElement()
                .asString()
                .contains(message);
    }
}
