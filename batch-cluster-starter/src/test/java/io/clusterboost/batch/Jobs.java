package io.clusterboost.batch;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.DatabaseWriter;
import io.clusterboost.writers.Writers;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.springframework.batch.core.configuration.annotation.JobScope;
import org.springframework.batch.core.configuration.annotation.StepScope;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.support.AbstractItemCountingItemStreamItemReader;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.EventListener;
import org.springframework.transaction.PlatformTransactionManager;

/** The application that every node runs. Its jobs copy the table {@code source} to the parameter {@code table}. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class Jobs {

    static final int ROWS = 2000;

    record Item(long id) {}

    record Copy(long id, String label) {}

    private final JobRepository repository;
    private final Script script;
    private final String node;

    Jobs(JobRepository repository, Script script, @Value("${cluster.node-name}") String node) {
        this.repository = repository;
        this.script = script;
        this.node = node;
    }

    static class Labelling implements ItemProcessor<Item, Copy>, DisposableBean {

        private final Script script;
        private final String node;
        private final String label;

        Labelling(Script script, String node, String label) {
            this.script = script;
            this.node = node;
            this.label = label;
            script.scopedBeansOpen.incrementAndGet();
        }

        @Override
        public Copy process(Item item) throws Exception {
            script.row(node, item.id());
            return new Copy(item.id(), label);
        }

        @Override
        public void destroy() {
            script.scopedBeansOpen.decrementAndGet();
        }
    }

    @Bean
    @StepScope
    Labelling labelling(@Value("#{jobExecutionContext['label']}") String label) {
        return new Labelling(script, node, label);
    }

    @Bean
    @JobScope
    DatabaseWriter<Copy> target(Writers write, @Value("#{jobParameters['table']}") String table) {
        return write.table(table, Copy.class);
    }

    @Bean
    Step prepare() {
        return new StepBuilder("prepare", repository)
                .tasklet((contribution, chunk) -> {
                    script.taskletRuns.incrementAndGet();
                    var job = contribution.getStepExecution().getJobExecution();
                    job.getExecutionContext()
                            .put("label", job.getJobParameters().getString("table"));
                    return RepeatStatus.FINISHED;
                })
                .build();
    }

    @Bean
    Step load(ParallelSteps steps, Readers read, Labelling labelling, DatabaseWriter<Copy> target) {
        return steps.named("load")
                .read(read.table("source", Item.class))
                .process(labelling)
                .write(target)
                .build();
    }

    /** Upserts every row of the source's second half under the key 0. */
    @Bean
    Job folded(ParallelSteps steps, Readers read, Writers write) {
        Step fold = steps.named("fold")
                .read(read.table("source", Item.class))
                .process(item -> {
                    script.row(node, item.id());
                    return new Copy(item.id() > ROWS / 2 ? 0 : item.id(), "row " + item.id());
                })
                .writeTo(job -> write.table(job.getString("table"), Copy.class).upsert())
                .partitions(4)
                .build();
        return new JobBuilder("folded", repository).start(fold).build();
    }

    @Bean
    Job copy(Step prepare, Step load) {
        return job("copy", prepare, load);
    }

    @Bean
    Job narrow(Step prepare, Step load) {
        return job("narrow", prepare, load);
    }

    @Bean
    Job hurried(Step prepare, Step load) {
        return job("hurried", prepare, load);
    }

    @Bean
    Job versioned(Step prepare, Step load) {
        return job("versioned", prepare, load);
    }

    @Bean
    @ConditionalOnBooleanProperty("has-rare-job")
    Job rare(Step prepare, Step load) {
        return job("rare", prepare, load);
    }

    @Bean
    Job endless() {
        return new JobBuilder("endless", repository)
                .start(new StepBuilder("spin", repository)
                        .tasklet((contribution, chunk) -> {
                            script.row(node, 0);
                            return RepeatStatus.CONTINUABLE;
                        })
                        .build())
                .build();
    }

    static class Counting extends AbstractItemCountingItemStreamItemReader<Item> {

        private final long first;

        Counting(long first, int count) {
            this.first = first;
            setName("counting");
            setMaxItemCount(count);
        }

        @Override
        protected Item doRead() {
            return new Item(first + getCurrentItemCount() - 1);
        }

        @Override
        protected void doOpen() {}

        @Override
        protected void doClose() {}
    }

    @Bean
    @StepScope
    Counting counting(@Value("#{stepExecutionContext['first']}") long first) {
        return new Counting(first, ROWS / 8);
    }

    @Bean
    Step worker(
            PlatformTransactionManager transactions,
            Counting counting,
            Labelling labelling,
            DatabaseWriter<Copy> target) {
        return new StepBuilder("worker", repository)
                .<Item, Copy>chunk(10)
                .transactionManager(transactions)
                .reader(counting)
                .processor(labelling)
                .writer(target)
                .build();
    }

    @Bean
    Job stock(Step prepare, PartitionHandlers handlers) {
        Step manager = new StepBuilder("manager", repository)
                .partitioner("worker", gridSize -> {
                    Map<String, ExecutionContext> partitions = new HashMap<>();
                    LongStream.range(0, gridSize)
                            .forEach(index -> partitions.put(
                                    "part" + index,
                                    new ExecutionContext(Map.of("first", 1 + index * ROWS / gridSize))));
                    return partitions;
                })
                .partitionHandler(handlers.forWorkerStep("worker", 8))
                .build();
        return job("stock", prepare, manager);
    }

    @EventListener({JobResumedEvent.class, JobGivenUpEvent.class})
    void record(Object event) {
        script.events.add(event);
    }

    private Job job(String name, Step first, Step second) {
        return new JobBuilder(name, repository).start(first).next(second).build();
    }
}
