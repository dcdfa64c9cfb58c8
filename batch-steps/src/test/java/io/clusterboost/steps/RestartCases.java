package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.mapping.ChangedRunException;
import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Source;
import io.clusterboost.writers.Writers;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.util.Assert;

/** A job that fails half-way, and is started again with its step defined otherwise. */
abstract class RestartCases extends StepCases {

    record Sale(int id, String region) {}

    String sales;
    String copies;
    private String jobName;
    private volatile int failsAt;

    @BeforeEach
    void createTables() {
        jobName = "job" + UUID.randomUUID();
        write = rig.context.getBean(Writers.class);
        sales = salesTable();
        copies = table("id int primary key, region varchar(10)");
    }

    /** Odd ids are in the north, and even ones in the south. */
    String salesTable() {
        String table = table("id int primary key, region varchar(10)");
        fill(table, 40, n -> n + (n % 2 == 1 ? ", 'north'" : ", 'south'"));
        return table;
    }

    JdbcSource<Sale> inRegion(String region) {
        return read.table(sales, Sale.class).where("region = :region", "region", region);
    }

    Sale pass(Sale sale) {
        Assert.state(failsAt == 0 || sale.id() < failsAt, "broken");
        return sale;
    }

    ParallelStepBuilder copy(Source<Sale> source, ItemWriter<Sale> writer) {
        return rig.steps
                .named("copy")
                .read(source)
                .process(this::pass)
                .write(writer)
                .sequential()
                .chunkSize(5);
    }

    ParallelStepBuilder copy(Source<Sale> source) {
        return copy(source, write.table(copies, Sale.class));
    }

    ParallelStepBuilder copyAll() {
        return copy(read.table(sales, Sale.class));
    }

    StepExecution failAt(int id, Step step) {
        failsAt = id;
        JobExecution execution = start(step, "");
        failsAt = 0;
        assertThat(execution.getAllFailureExceptions().get(0)).hasStackTraceContaining("broken");
        return ParallelStepContract.stepOf(execution);
    }

    StepExecution failHalfWay(ParallelStepBuilder step) {
        return failAt(21, step.build());
    }

    JobExecution start(Step step, String code) {
        return rig.run(
                rig.job(jobName, step),
                new JobParametersBuilder()
                        .addString("acceptChange", code, false)
                        .toJobParameters());
    }

    StepExecution finish(Step step, String code) {
        JobExecution execution = start(step, code);
        assertThat(execution.getAllFailureExceptions()).isEmpty();
        assertThat(execution.getStatus()).isEqualTo(BatchStatus.COMPLETED);
        return ParallelStepContract.stepOf(execution);
    }

    StepExecution finish(ParallelStepBuilder step) {
        return finish(step.build(), "");
    }

    ChangedRunException refusal(Step step, String code) {
        JobExecution execution = start(step, code);
        assertThat(execution.getStatus()).isEqualTo(BatchStatus.FAILED);
        return Stream.iterate(execution.getAllFailureExceptions().get(0), Objects::nonNull, Throwable::getCause)
                .filter(ChangedRunException.class::isInstance)
                .map(ChangedRunException.class::cast)
                .findFirst()
                .orElseThrow(() ->
                        new AssertionError(execution.getAllFailureExceptions().get(0)));
    }

    ChangedRunException refusal(ParallelStepBuilder step) {
        return refusal(step.build(), "");
    }

    long rowsIn(String table) {
        return number("select count(*) from " + table);
    }

    /** A pool whose sessions begin with this statement, as those of a node that is set up otherwise. */
    HikariDataSource poolWith(String statement) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(rig.database.url());
        pool.setUsername(rig.database.username());
        pool.setPassword(rig.database.password());
        pool.setMinimumIdle(0);
        pool.setConnectionInitSql(statement);
        return pool;
    }
}
