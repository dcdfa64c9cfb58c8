package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.Contender;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.nio.file.Path;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** The jobs as a user writes them, with no setting, and with the report and Micrometer on. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
class OurApplication {

    @Bean
    Job table(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        return load("table", read.table("source", Payment.class), repository, steps, write);
    }

    @Bean
    Job csv(JobRepository repository, ParallelSteps steps, Readers read, Writers write, Environment environment) {
        Path file = Path.of(environment.getRequiredProperty("folder"), Input.WHOLE_FILE);
        return load("csv", read.csv(file, Payment.class), repository, steps, write);
    }

    @Bean
    Job rejects(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        return new JobBuilder("rejects", repository)
                .start(steps.named("rejects")
                        .read(read.table("source", Payment.class))
                        .process(Payment::withFeeAndFaults)
                        .write(write.table("target", Payment.class))
                        .rejectLimit(Long.MAX_VALUE)
                        .build())
                .build();
    }

    private static Job load(
            String name, Source<Payment> source, JobRepository repository, ParallelSteps steps, Writers write) {
        return new JobBuilder(name, repository)
                .start(steps.named(name)
                        .read(source)
                        .process(Payment::withFee)
                        .write(write.table("target", Payment.class))
                        .build())
                .build();
    }

    public static void main(String[] arguments) {
        try (ConfigurableApplicationContext context = SpringApplication.run(OurApplication.class, arguments)) {
            Contender.serve(options -> Jobs.launch(
                    context.getBean(JobOperator.class), context.getBean(options.text("work", ""), Job.class)));
        }
    }
}
