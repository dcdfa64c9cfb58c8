package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.internal.manager.DefinedStep;
import io.clusterboost.steps.spi.Assignment;
import io.clusterboost.steps.spi.Directive;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.batch.infrastructure.item.file.FlatFileItemWriter;
import org.springframework.batch.infrastructure.item.support.MappingItemWriter;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.FileSystemResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.DefaultTransactionStatus;

/** What goes wrong round a step: clocks, pools, disks and other databases, in an application with no cluster. */
@Timeout(60)
class SurroundingsIT {

    @Configuration(proxyBeanMethods = false)
    static class SecondPool {

        @Bean(defaultCandidate = false)
        HikariDataSource reporting() {
            HikariDataSource pool = new HikariDataSource();
            pool.setJdbcUrl("jdbc:h2:mem:reporting");
            pool.setMaximumPoolSize(2);
            return pool;
        }
    }

    private static final StepRig rig =
            new StepRig(TestDatabase.postgres(), List.of(SecondPool.class), "batch.jobs.timed.timeout=30m");

    private final JobRepository repository = rig.context.getBean(JobRepository.class);

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    void aStockStepOnAnotherDataSourceNeverSavesAPositionBeforeItsChunk() {
        String table = rig.newTable();
        DataSource other = rig.database.dataSource();
        List<Boolean> savedEarly = new ArrayList<>();
        @SuppressWarnings("serial")
        JdbcTransactionManager watching = new JdbcTransactionManager(other) {
            @Override
            protected void doCommit(DefaultTransactionStatus status) {
                var step = StepSynchronizationManager.getContext().getStepExecution();
                int stored = CompletableFuture.supplyAsync(() -> repository
                                .getStepExecution(step.getId())
                                .getExecutionContext()
                                .getInt("count", 0))
                        .join();
                savedEarly.add(stored
                        > CompletableFuture.supplyAsync(() -> rig.rowsOf(table))
                                .join()
                                .size());
                super.doCommit(status);
            }
        };

        JobExecution run = rig.run(new StepBuilder("stock", repository)
                .<Row, Row>chunk(10)
                .transactionManager(watching)
                .reader(new UpToThirty())
                .writer(new Writers(other).table(table, Row.class))
                .build());

        assertThat(run.getStatus()).isEqualTo(BatchStatus.COMPLETED);
        assertThat(savedEarly).hasSizeGreaterThan(2).containsOnly(false);
        assertThat(repository
                        .getLastStepExecution(run.getJobInstance(), "stock")
                        .getExecutionContext()
                        .getInt("count"))
                .isEqualTo(30);
    }

    private static final class UpToThirty implements ItemStreamReader<Row> {

        private int count;

        @Override
        public Row read() {
            return count < 30 ? new Row(++count) : null;
        }

        @Override
        public void update(ExecutionContext context) {
            context.putInt("count", count);
        }
    }

    @Test
    void clocksThatGoForwardTimeNoJobOut() {
        TimeZone before = TimeZone.getDefault();
        Step forward = new StepBuilder("forward", repository)
                .tasklet((contribution, chunk) -> {
                    TimeZone.setDefault(TimeZone.getTimeZone("GMT+2"));
                    return RepeatStatus.FINISHED;
                })
                .build();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("GMT+1"));
            Step copy = rows().write(rig.into(rig.newTable())).build();

            JobExecution run = rig.run(
                    new JobBuilder("timed", repository)
                            .start(forward)
                            .next(copy)
                            .build(),
                    new JobParameters());

            assertThat(run.getStatus()).isEqualTo(BatchStatus.COMPLETED);
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void aSmallPoolIsRefusedByNameOnlyOnceAStepWritesToIt() {
        Writers reporting = new Writers(rig.context.getBean("reporting", DataSource.class));
        new JdbcTemplate(rig.context.getBean("reporting", DataSource.class)).execute("create table report (n int)");

        assertThat(failureOf(rows().write(reporting.table("report", Row.class)).build()))
                .contains("pool of 2 is too small for 3 slots", "'reporting'");
    }

    @Test
    void aFailedWriteOfAnExportNamesTheFile(@TempDir Path folder) {
        Path file = folder.resolve("out.csv");
        Step export = rig.steps
                .named("export")
                .read(Numbers.upTo(1))
                .process(number -> {
                    Files.createDirectories(file.resolve("in the way"));
                    return new Row(number);
                })
                .export(rig.context.getBean(Writers.class).csv(file, Row.class))
                .build();

        assertThat(failureOf(export)).contains("Cannot write the export " + file);
    }

    @Test
    void aFileWriterIsFoundBehindAMappingWriter(@TempDir Path folder) {
        var file = new FlatFileItemWriter<String>(new FileSystemResource(folder.resolve("out")), line -> line);

        assertThat(failureOf(rows().write(new MappingItemWriter<>(Row::toString, file))
                        .build()))
                .contains("writes a file");
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void aFunctionThatThrowsForAnotherNodesManagerLeavesItsStackOnBothNodes(CapturedOutput output) {
        AtomicInteger calls = new AtomicInteger();
        ParallelStep step = rig.steps
                .named("second")
                .read(job -> calls.incrementAndGet() == 1 ? Numbers.upTo(1) : onlyOnTheManager())
                .write(chunk -> {})
                .build();
        var execution = rig.run(step).getStepExecutions().iterator().next();

        Outcome outcome = ((DefinedStep) step)
                .serve(new Assignment("crew", "job", "second", execution.getId(), Directive.STOP), execution)
                .outcome()
                .join();

        assertThat(((Outcome.Refused) outcome).reason()).contains("Not here", "onlyOnTheManager");
        assertThat(output).contains("cannot work on step 'second'", "onlyOnTheManager");
    }

    private static Numbers onlyOnTheManager() {
        throw new IllegalStateException("Not here");
    }

    private static ParallelSteps.Reading<Integer, Row> rows() {
        return rig.steps.named("rows").read(Numbers.upTo(5)).process(Row::new);
    }

    private static String failureOf(Step step) {
        return rig.run(step).getAllFailureExceptions().toString();
    }
}
