package io.clusterboost.examples.recipes;

import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.FlowBuilder;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.flow.Flow;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.database.ItemPreparedStatementSetter;
import org.springframework.batch.infrastructure.item.database.JdbcBatchItemWriter;
import org.springframework.batch.infrastructure.item.database.JdbcCursorItemReader;
import org.springframework.batch.infrastructure.item.database.builder.JdbcBatchItemWriterBuilder;
import org.springframework.batch.infrastructure.item.database.builder.JdbcCursorItemReaderBuilder;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.transaction.PlatformTransactionManager;

/** What the stock equivalents share: two halves side by side, large chunks, cursors and hand-written setters. */
record StockSteps(JobRepository repository, PlatformTransactionManager transactions, DataSource dataSource) {

    static final int CHUNK = 10_000;

    /** The keys after one and up to another. */
    record Half(int number, long after, long through) {

        String of(String column) {
            return column + " > " + after + " and " + column + " <= " + through;
        }
    }

    Flow inHalves(String name, String greatestKey, Function<Half, Step> step) {
        long last = new JdbcTemplate(dataSource).queryForObject(greatestKey, Long.class);
        Flow[] halves = Stream.of(new Half(1, -1, last / 2), new Half(2, last / 2, last))
                .map(half -> flow(step.apply(half)))
                .toArray(Flow[]::new);
        return new FlowBuilder<Flow>(name)
                .split(new SimpleAsyncTaskExecutor())
                .add(halves)
                .build();
    }

    Flow once(String name, Callable<?> work) {
        return flow(new StepBuilder(name, repository)
                .tasklet((contribution, context) -> {
                    work.call();
                    return RepeatStatus.FINISHED;
                })
                .build());
    }

    Job job(String name, Flow first, Flow... rest) {
        FlowBuilder<Flow> all = new FlowBuilder<Flow>(name).start(first);
        Stream.of(rest).forEach(all::next);
        return new JobBuilder(name, repository).start(all.build()).end().build();
    }

    <I, O> Step chunks(
            String name, int size, ItemReader<I> reader, ItemProcessor<I, O> processor, ItemWriter<O> writer) {
        return new StepBuilder(name, repository)
                .<I, O>chunk(size)
                .transactionManager(transactions)
                .reader(reader)
                .processor(processor)
                .writer(writer)
                .build();
    }

    <T> JdbcCursorItemReader<T> cursor(String sql, RowMapper<T> mapper) {
        return new JdbcCursorItemReaderBuilder<T>()
                .name("cursor")
                .dataSource(dataSource)
                .sql(sql)
                .rowMapper(mapper)
                .fetchSize(CHUNK)
                .verifyCursorPosition(false)
                .connectionAutoCommit(false)
                .build();
    }

    <T> JdbcBatchItemWriter<T> batch(String sql, ItemPreparedStatementSetter<T> setter) {
        return new JdbcBatchItemWriterBuilder<T>()
                .dataSource(dataSource)
                .sql(sql)
                .itemPreparedStatementSetter(setter)
                .assertUpdates(sql.startsWith("update"))
                .build();
    }

    private static Flow flow(Step step) {
        return new FlowBuilder<Flow>(step.getName()).start(step).build();
    }
}
