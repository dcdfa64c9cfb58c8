package io.clusterboost.benchmarks.nodes;

import io.clusterboost.benchmarks.Jobs;
import io.clusterboost.harness.Contender;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A node whose jobs ask the {@link SlowService} about each row, in a call or in a processor. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class CallingNode {

    @Bean
    Job calling(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        return job("calling", repository, rows(steps, read).call(SlowService::ask), write);
    }

    @Bean
    Job processing(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        return job("processing", repository, rows(steps, read).process(SlowService::ask), write);
    }

    private static ParallelSteps.Reading<Row, Row> rows(ParallelSteps steps, Readers read) {
        return steps.named("ask").read(read.table("source", Row.class));
    }

    private static Job job(
            String name, JobRepository repository, ParallelSteps.Reading<Row, Row> answers, Writers write) {
        return new JobBuilder(name, repository)
                .start(answers.write(write.table("target", Row.class)).build())
                .build();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the process ends.
    private static void printLiveHeapEvery(int seconds) {
        Executors.newSingleThreadScheduledExecutor()
                .scheduleAtFixedRate(
                        () -> {
                            ManagementFactory.getMemoryMXBean().gc();
                            System.out.println("live heap "
                                    + ManagementFactory.getMemoryMXBean()
                                            .getHeapMemoryUsage()
                                            .getUsed());
                        },
                        0,
                        seconds,
                        TimeUnit.SECONDS);
    }

    public static void main(String[] arguments) {
        try (ConfigurableApplicationContext context = SpringApplication.run(CallingNode.class, arguments)) {
            Contender.serve(options -> {
                if (options.number("heap", 0) > 0) {
                    printLiveHeapEvery(options.number("heap", 0));
                }
                return Jobs.launch(
                        context.getBean(JobOperator.class), context.getBean(options.text("job", ""), Job.class));
            });
        }
    }
}
