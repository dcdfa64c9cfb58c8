package io.clusterboost.failover.app;

import static java.util.stream.Collectors.toMap;

import io.clusterboost.batch.PartitionHandlers;
import io.clusterboost.readers.Readers;
import io.clusterboost.writers.Writers;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.springframework.batch.core.configuration.annotation.StepScope;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.partition.Partitioner;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.support.JdbcTransactionManager;

/** The copy as a stock partitioned step, moved to the cluster by its partition handler alone. */
@Configuration(proxyBeanMethods = false)
class StockJobs {

    private static final int PARTITIONS = 6;
    private static final int CHUNK = 20;

    @Bean
    @StepScope
    ItemStreamReader<Row> sliceReader(
            Readers read,
            @Qualifier("source") DataSource source,
            @Value("#{jobParameters['rows']}") long rows,
            @Value("#{stepExecutionContext['slice']}") int slice) {
        return read.using(source)
                .table("source_row", Row.class)
                .where("id <= :rows and id % " + PARTITIONS + " = :slice", Map.of("rows", rows, "slice", slice))
                .reader();
    }

    @Bean
    @StepScope
    ItemWriter<Row> sliceWriter(
            Writers write, @Qualifier("target") DataSource target, @Value("#{jobParameters['table']}") String table) {
        System.out.println("ran slice for " + table + ".");
        return write.using(target).table(table, Row.class);
    }

    @Bean
    Step slice(
            JobRepository repository,
            @Qualifier("target") DataSource target,
            ItemStreamReader<Row> sliceReader,
            ItemProcessor<Row, Row> pace,
            ItemWriter<Row> sliceWriter) {
        return new StepBuilder("slice", repository)
                .<Row, Row>chunk(CHUNK)
                .transactionManager(new JdbcTransactionManager(target))
                .reader(sliceReader)
                .processor(pace)
                .writer(sliceWriter)
                .build();
    }

    @Bean
    Step slices(JobRepository repository, PartitionHandlers handlers) {
        Partitioner byRemainder = count -> IntStream.range(0, count)
                .boxed()
                .collect(toMap(slice -> "part" + slice, slice -> new ExecutionContext(Map.of("slice", slice))));
        return new StepBuilder("slices", repository)
                .partitioner("slice", byRemainder)
                .partitionHandler(handlers.forWorkerStep("slice", PARTITIONS))
                .build();
    }

    @Bean
    Job stock(JobRepository repository, Step slices) {
        return new JobBuilder("stock", repository).start(slices).build();
    }

    /** The same, but its nodes are told that it may resume by itself. */
    @Bean
    Job repeatable(JobRepository repository, Step slices) {
        return new JobBuilder("repeatable", repository).start(slices).build();
    }
}
