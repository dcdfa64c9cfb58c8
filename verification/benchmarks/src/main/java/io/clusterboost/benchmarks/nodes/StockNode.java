package io.clusterboost.benchmarks.nodes;

import io.clusterboost.benchmarks.Jobs;
import io.clusterboost.harness.Contender;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.springframework.batch.core.configuration.annotation.StepScope;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.partition.Partitioner;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.PartitionStepBuilder;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.database.JdbcBatchItemWriter;
import org.springframework.batch.infrastructure.item.database.JdbcCursorItemReader;
import org.springframework.batch.infrastructure.item.database.builder.JdbcBatchItemWriterBuilder;
import org.springframework.batch.infrastructure.item.database.builder.JdbcCursorItemReaderBuilder;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.transaction.PlatformTransactionManager;

/** Stock partitioning under Spring Boot: on threads, or given {@code --broker=URL} on every node that listens there. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class StockNode {

    static final String NO_OBSERVATIONS =
            "--spring.autoconfigure.exclude=org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration";

    /** Turns off all of ours, and the observations that slow a stock step down. */
    static final String[] ALONE = {
        "--batch.steps.enabled=false",
        "--batch.readers.enabled=false",
        "--batch.writers.enabled=false",
        "--batch.metrics.enabled=false",
        NO_OBSERVATIONS,
        "--spring.datasource.hikari.data-source-properties.reWriteBatchedInserts=true"
    };

    private static final int CHUNK = 1000;

    @Bean
    @StepScope
    JdbcCursorItemReader<Row> reader(
            DataSource dataSource,
            @Value("#{stepExecutionContext['after']}") long after,
            @Value("#{stepExecutionContext['through']}") long through) {
        return new JdbcCursorItemReaderBuilder<Row>()
                .name("reader")
                .dataSource(dataSource)
                .sql("select id, name from source where id > ? and id <= ? order by id")
                .queryArguments(after, through)
                .rowMapper((row, number) -> new Row(row.getLong(1), row.getString(2)))
                .build();
    }

    @Bean
    Step worker(
            JobRepository repository,
            PlatformTransactionManager transactions,
            DataSource dataSource,
            JdbcCursorItemReader<Row> reader) {
        JdbcBatchItemWriter<Row> writer = new JdbcBatchItemWriterBuilder<Row>()
                .dataSource(dataSource)
                .sql("insert into target values (?, ?)")
                .assertUpdates(false)
                .itemPreparedStatementSetter((row, statement) -> {
                    statement.setLong(1, row.id());
                    statement.setString(2, row.name());
                })
                .build();
        writer.afterPropertiesSet();
        return new StepBuilder("worker", repository)
                .<Row, Row>chunk(CHUNK)
                .transactionManager(transactions)
                .reader(reader)
                .processor(row -> row)
                .writer(writer)
                .build();
    }

    /** The ranges are known in advance, at no cost to the job's time. */
    private static Partitioner evenly(long rows) {
        return partitions -> IntStream.range(0, partitions)
                .boxed()
                .collect(Collectors.toMap(
                        number -> "partition" + number,
                        number -> new ExecutionContext(Map.of(
                                "after", rows * number / partitions, "through", rows * (number + 1) / partitions))));
    }

    public static void main(String[] arguments) {
        try (ConfigurableApplicationContext context = SpringApplication.run(StockNode.class, arguments)) {
            JobRepository repository = context.getBean(JobRepository.class);
            Step worker = context.getBean(Step.class);
            Optional<Broker> broker = Optional.ofNullable(
                            context.getEnvironment().getProperty("broker"))
                    .map(url -> new Broker(url, repository, worker));
            Contender.serve(options -> {
                int partitions = options.number("partitions", 0);
                PartitionStepBuilder manager =
                        new StepBuilder("manager", repository).partitioner("worker", evenly(options.number("rows", 0)));
                broker.ifPresentOrElse(
                        remote -> manager.partitionHandler(remote.handler(partitions, options.number("poll", 0))),
                        () -> manager.step(worker).gridSize(partitions).taskExecutor(new SimpleAsyncTaskExecutor()));
                return Jobs.launch(
                        context.getBean(JobOperator.class),
                        new JobBuilder("stock", repository)
                                .start(manager.build())
                                .build());
            });
        }
    }
}
