package io.clusterboost.benchmarks.nodes;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.benchmarks.Jobs;
import io.clusterboost.harness.Contender;
import io.clusterboost.harness.Options;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.springframework.batch.core.configuration.annotation.EnableBatchProcessing;
import org.springframework.batch.core.configuration.annotation.EnableJdbcJobRepository;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.database.builder.JdbcCursorItemReaderBuilder;
import org.springframework.batch.integration.async.AsyncItemProcessor;
import org.springframework.batch.integration.async.AsyncItemWriter;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.VirtualThreadTaskExecutor;
import org.springframework.core.task.support.TaskExecutorAdapter;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;

/** Asks the {@link SlowService} in the two ways that Spring Batch has for it, or with no framework and no database. */
@Configuration(proxyBeanMethods = false)
@EnableBatchProcessing
@EnableJdbcJobRepository
class StockCallingNode {

    @Bean
    HikariDataSource dataSource(Environment environment) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(environment.getRequiredProperty("spring.datasource.url"));
        pool.setUsername(environment.getRequiredProperty("spring.datasource.username"));
        pool.setPassword(environment.getRequiredProperty("spring.datasource.password"));
        pool.addDataSourceProperty("reWriteBatchedInserts", "true");
        return pool;
    }

    @Bean
    JdbcTransactionManager transactionManager(DataSource dataSource) {
        return new JdbcTransactionManager(dataSource);
    }

    public static void main(String[] arguments) {
        try (ConfigurableApplicationContext context = SpringApplication.run(StockCallingNode.class, arguments)) {
            int limit = context.getEnvironment().getRequiredProperty("limit", Integer.class);
            ExecutorService threads = Executors.newFixedThreadPool(
                    limit,
                    Runtime.version().feature() >= 21
                            ? new VirtualThreadTaskExecutor().getVirtualThreadFactory()
                            : Executors.defaultThreadFactory());
            Contender.serve(options -> options.text("way", "").equals("bare")
                    ? bare(context, threads)
                    : Jobs.launch(
                            context.getBean(JobOperator.class),
                            new JobBuilder("stock", context.getBean(JobRepository.class))
                                    .start(step(context, new TaskExecutorAdapter(threads), options))
                                    .build()));
            threads.shutdown();
        }
    }

    private static Contender.Timed bare(ApplicationContext context, ExecutorService threads) {
        List<Callable<Row>> calls = new JdbcTemplate(context.getBean(DataSource.class))
                        .query(
                                "select id, name from source order by id",
                                (row, number) -> new Row(row.getLong(1), row.getString(2)))
                        .stream()
                        .<Callable<Row>>map(row -> () -> SlowService.ask(row))
                        .toList();
        return () -> {
            for (Future<Row> answer : threads.invokeAll(calls)) {
                answer.get();
            }
        };
    }

    @SuppressWarnings("deprecation") // It is still what many jobs use.
    private static Step step(ApplicationContext context, AsyncTaskExecutor threads, Options options) {
        DataSource dataSource = context.getBean(DataSource.class);
        ItemReader<Row> reader = new JdbcCursorItemReaderBuilder<Row>()
                .name("source")
                .dataSource(dataSource)
                .sql("select id, name from source order by id")
                .rowMapper((row, number) -> new Row(row.getLong(1), row.getString(2)))
                .build();
        ItemWriter<Row> writer = rows -> new JdbcTemplate(dataSource)
                .batchUpdate(
                        "insert into target values (?, ?)",
                        rows.getItems().stream()
                                .map(row -> new Object[] {row.id(), row.name()})
                                .toList());
        StepBuilder step = new StepBuilder("ask", context.getBean(JobRepository.class));
        int chunk = options.number("chunk", 0);
        if (options.text("way", "").equals("concurrent")) {
            return step.<Row, Row>chunk(chunk)
                    .transactionManager(context.getBean(JdbcTransactionManager.class))
                    .reader(reader)
                    .processor(SlowService::ask)
                    .writer(writer)
                    .taskExecutor(threads)
                    .build();
        }
        AsyncItemProcessor<Row, Row> processor = new AsyncItemProcessor<>(SlowService::ask);
        processor.setTaskExecutor(threads);
        return step.<Row, Future<Row>>chunk(chunk)
                .transactionManager(context.getBean(JdbcTransactionManager.class))
                .reader(reader)
                .processor(processor)
                .writer(new AsyncItemWriter<>(writer))
                .build();
    }
}
