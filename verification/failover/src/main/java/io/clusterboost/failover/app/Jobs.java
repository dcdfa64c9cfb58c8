package io.clusterboost.failover.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.batch.core.configuration.annotation.StepScope;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.function.SingletonSupplier;

/** Each job copies the first {@code rows} rows of the source to the table {@code table}. */
@Configuration(proxyBeanMethods = false)
class Jobs {

    private final JobRepository repository;
    private final ParallelSteps steps;
    private final Readers read;
    private final Writers write;

    Jobs(
            JobRepository repository,
            ParallelSteps steps,
            Readers read,
            Writers write,
            @Qualifier("source") DataSource source,
            @Qualifier("target") DataSource target) {
        this.repository = repository;
        this.steps = steps;
        this.read = read.using(source);
        this.write = write.using(target);
    }

    @Bean
    @StepScope
    static ItemProcessor<Row, Row> pace(@Value("#{stepExecution}") StepExecution step) {
        return new Pace(step.getJobExecution().getJobParameters());
    }

    @Bean
    Step copyStep(ItemProcessor<Row, Row> pace) {
        return steps.named("copy")
                .read(job -> read.table("source_row", Row.class).where("id <= :rows", "rows", job.getLong("rows")))
                .process(pace)
                .writeTo(job -> write.table(job.getString("table"), Row.class))
                .build();
    }

    @Bean
    Job copy(Step copyStep) {
        return new JobBuilder("copy", repository).start(copyStep).build();
    }

    /** A copy between two steps that must each run once. */
    @Bean
    Job framed(Step copyStep) {
        return new JobBuilder("framed", repository)
                .start(announcing("before", false))
                .next(copyStep)
                .next(announcing("after", false))
                .build();
    }

    /** A copy that calls a service for each row, and sends it the row after the commit. */
    @Bean
    Job notifying(ItemProcessor<Row, Row> pace) {
        Supplier<ServiceClient> service = SingletonSupplier.of(ServiceClient::new)::obtain;
        Step step = steps.named("notify")
                .read(job -> read.table("source_row", Row.class).where("id <= :rows", "rows", job.getLong("rows")))
                .call((row, key) -> service.get().tell("call", row, key))
                .process(pace)
                .writeTo(job -> write.table(job.getString("table"), Row.class))
                .thenSend((row, key) -> service.get().tell("send", row, key))
                .maxCalls(ServiceClient.MOST_CALLS)
                .callTimeout(Duration.ofSeconds(15))
                .retryPolicy(RetryPolicy.builder()
                        .includes(IOException.class, TimeoutException.class)
                        .maxRetries(20)
                        .build())
                .build();
        return new JobBuilder("notifying", repository).start(step).build();
    }

    /** A copy that pauses while the target's table {@code pause} has a reason. */
    @Bean
    Job pausing(ItemProcessor<Row, Row> pace, @Qualifier("target") DataSource target) {
        Step step = steps.named("pausing")
                .read(job -> read.table("source_row", Row.class).where("id <= :rows", "rows", job.getLong("rows")))
                .process(pace)
                .writeTo(job -> write.table(job.getString("table"), Row.class))
                .pauseWhile(() -> JdbcClient.create(target)
                        .sql("select reason from pause")
                        .query(String.class)
                        .optional())
                .build();
        return new JobBuilder("pausing", repository).start(step).build();
    }

    /** A copy at full speed. */
    @Bean
    Job bulk() {
        Step step = steps.named("bulk")
                .read(job -> read.table("source_row", Row.class).where("id <= :rows", "rows", job.getLong("rows")))
                .writeTo(job -> write.table(job.getString("table"), Row.class))
                .build();
        return new JobBuilder("bulk", repository).start(step).build();
    }

    /** Exports the ledger to a file beside the folder {@code gates}. */
    @Bean
    Job export(ItemProcessor<Row, Row> pace) {
        Step step = steps.named("export")
                .read(read.table("ledger", Row.class))
                .process(pace)
                .exportTo(job ->
                        write.csv(Path.of(URLDecoder.decode(job.getString("gates"), UTF_8) + ".csv"), Row.class))
                .build();
        return new JobBuilder("export", repository).start(step).build();
    }

    /** Makes the table {@code replaced} equal to the accounts, whatever {@code table} says. */
    @Bean
    Job replace(ItemProcessor<Row, Row> pace) {
        Step step = steps.named("replace")
                .read(read.table("account", Row.class))
                .process(pace)
                .export(write.table("replaced", Row.class).replace())
                .build();
        return new JobBuilder("replace", repository).start(step).build();
    }

    /** Brings the table {@code synced} up to date with the accounts. */
    @Bean
    Job changes(ItemProcessor<Row, Row> pace) {
        Step step = steps.named("changes")
                .read(read.table("account", Row.class).changedSinceLastRun("changed"))
                .process(pace)
                .write(write.table("synced", Row.class).upsert())
                .build();
        return new JobBuilder("changes", repository).start(step).build();
    }

    /** Copies nothing: a step that is not fenced, and must never be rerun unasked. */
    @Bean
    Job payment() {
        return new JobBuilder("payment", repository)
                .start(announcing("pay", true))
                .build();
    }

    private Step announcing(String name, boolean waits) {
        return new StepBuilder(name, repository)
                .tasklet((contribution, context) -> {
                    StepExecution step = contribution.getStepExecution();
                    System.out.println("ran " + name + " for "
                            + step.getJobExecution().getJobParameters().getString("table") + ".");
                    if (waits) {
                        new Pace(step.getJobExecution().getJobParameters()).awaitHurry();
                    }
                    return RepeatStatus.FINISHED;
                })
                .build();
    }
}
