package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.test.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.configuration.support.MapJobRegistry;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.support.TaskExecutorJobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.JdbcJobRepositoryFactoryBean;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.builder.ChunkOrientedStepBuilder;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;

/** The readers in Spring Batch's own chunk step, with a real job repository. */
@Timeout(60)
class StockStepTest {

    record Item(int id, int quantity) {}

    @AutoClose
    private final TestDatabase database = TestDatabase.h2();

    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
    private final JdbcTransactionManager transactions = new JdbcTransactionManager(database.dataSource());
    private final JdbcSource<Item> items = new Readers(database.dataSource()).table("items", Item.class);
    private final TaskExecutorJobOperator operator = new TaskExecutorJobOperator();
    private final Set<Integer> failOnce = ConcurrentHashMap.newKeySet();
    private JobRepository repository;

    @BeforeEach
    void createTables() throws Exception {
        database.execute(
                "runscript from 'classpath:org/springframework/batch/core/schema-h2.sql'",
                "create table items(id int primary key, quantity int) as select x, 1 from system_range(1, 30)",
                "create table copies(id int)");
        JdbcJobRepositoryFactoryBean factory = new JdbcJobRepositoryFactoryBean();
        factory.setDataSource(database.dataSource());
        factory.setTransactionManager(transactions);
        factory.afterPropertiesSet();
        repository = factory.getObject();
        operator.setJobRepository(repository);
        operator.setJobRegistry(new MapJobRegistry());
        operator.afterPropertiesSet();
    }

    @ParameterizedTest
    @CsvSource({"paging, 20, 1", "paging, 3, 2", "cursor, 20, 4", "multithread, 3, 10", "concurrent step, 3, 10"})
    void restartsWriteEachRowOnce(String strategy, int pageSize, int chunkSize) throws Exception {
        JdbcSource<Item> source = switch (strategy) {
            case "paging" -> items;
            case "cursor" -> items.cursor();
            default -> items.multithread(4);
        };
        failOnce.addAll(Set.of(2, 15));
        Job job = job(
                source.pageSize(pageSize).reader(),
                chunkSize,
                step -> strategy.equals("concurrent step") ? step.taskExecutor(new SimpleAsyncTaskExecutor()) : step);

        List<JobExecution> runs = new ArrayList<>();
        while (runs.size() < 3 && runs.stream().allMatch(run -> run.getStatus() == BatchStatus.FAILED)) {
            runs.add(operator.start(job, new JobParameters()));
        }

        assertThat(runs)
                .hasSizeGreaterThan(1)
                .last()
                .extracting(JobExecution::getStatus)
                .isEqualTo(BatchStatus.COMPLETED);
        assertThat(copies()).isEqualTo(IntStream.rangeClosed(1, 30).boxed().toList());
        assertThat(runs.stream()
                        .flatMap(run -> run.getStepExecutions().stream())
                        .mapToLong(StepExecution::getWriteCount)
                        .sum())
                .isEqualTo(30);
    }

    @Test
    void aSkipPolicyPassesOverOnlyTheBadRow() throws Exception {
        jdbc.update("update items set quantity = null where id = 7");
        Job job = job(
                items.reader(),
                10,
                step -> step.faultTolerant().skip(BadDataException.class).skipLimit(1));

        assertThat(operator.start(job, new JobParameters()).getStatus()).isEqualTo(BatchStatus.COMPLETED);
        assertThat(copies()).hasSize(29).doesNotContain(7);
    }

    @Test
    void twoReadersNeverShareAPosition() {
        ExecutionContext context = new ExecutionContext();
        List<ItemStreamReader<Item>> readers =
                List.of(items.reader(), items.named("again").reader(), items.reader());
        readers.forEach(reader -> reader.open(context));
        readers.get(0).update(context);
        readers.get(1).update(context);

        assertThatThrownBy(() -> readers.get(2).update(context)).hasMessageContaining("named(...)");
    }

    private Job job(
            ItemStreamReader<Item> reader, int chunkSize, UnaryOperator<ChunkOrientedStepBuilder<Item, Item>> more) {
        ChunkOrientedStepBuilder<Item, Item> step = new ChunkOrientedStepBuilder<Item, Item>(
                        "copy", repository, chunkSize)
                .transactionManager(transactions)
                .reader(reader)
                .processor(item -> item)
                .writer(chunk -> chunk.forEach(item -> {
                    jdbc.update("insert into copies values (?)", item.id());
                    if (failOnce.remove(item.id())) {
                        throw new IllegalStateException("The writer fails at " + item);
                    }
                }));
        return new JobBuilder("job", repository).start(more.apply(step).build()).build();
    }

    private List<Integer> copies() {
        return jdbc.queryForList("select id from copies order by id", Integer.class);
    }
}
