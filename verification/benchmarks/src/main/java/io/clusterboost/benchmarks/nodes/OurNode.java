package io.clusterboost.benchmarks.nodes;

import io.clusterboost.benchmarks.Jobs;
import io.clusterboost.harness.Contender;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelStepBuilder;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.time.Duration;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A node with the jobs of these benchmarks, which are beans so that the other nodes find their steps. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class OurNode {

    static final Duration WAIT = Duration.ofMillis(5);

    @Bean
    Job copy(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        return new JobBuilder("copy", repository)
                .start(copy(steps.named("copy"), read, write, row -> row).build())
                .build();
    }

    @Bean
    Job partitioned(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        Step step = copy(steps.named("partitioned"), read, write, row -> row)
                .partitions(Overheads.PARTITIONS)
                .build();
        return new JobBuilder("partitioned", repository).start(step).build();
    }

    @Bean
    Job waiting(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {

        return new JobBuilder("waiting", repository)
                .start(copy(steps.named("waiting"), read, write, OurNode::slowService)
                        .build())
                .build();
    }

    /** Begins as one partition, so that it reaches the other workers only by splitting. */
    @Bean
    Job splitting(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        Step step = copy(steps.named("splitting"), read, write, OurNode::slowService)
                .partitions(1)
                .build();
        return new JobBuilder("splitting", repository).start(step).build();
    }

    private static Row slowService(Row row) throws InterruptedException {
        Thread.sleep(WAIT.toMillis());
        return row;
    }

    private static ParallelStepBuilder copy(
            ParallelSteps.Named step, Readers read, Writers write, ItemProcessor<Row, Row> processor) {
        return step.read(read.table("source", Row.class)).process(processor).write(write.table("target", Row.class));
    }

    public static void main(String[] arguments) {
        try (ConfigurableApplicationContext context = SpringApplication.run(OurNode.class, arguments)) {
            Contender.serve(options -> Jobs.launch(
                    context.getBean(JobOperator.class), context.getBean(options.text("job", ""), Job.class)));
        }
    }
}
