package io.clusterboost.failover;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.net.URI;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** One job that tells a {@link CountingService} of each order, with this process's id in place of a table. */
@EnableAutoConfiguration
class CallingApplication {

    record Order(long id) {}

    public static void main(String[] arguments) {
        SpringApplication.run(CallingApplication.class, arguments);
    }

    @Bean
    Job score(JobRepository repository, ParallelSteps steps, Readers read, Writers write, Environment environment) {
        String service = environment.getRequiredProperty("service") + "/"
                + ProcessHandle.current().pid();
        Step step = steps.named("score")
                .read(read.table("orders", Order.class))
                .call((order, key) -> {
                    URI.create("%s/call/%d/%s/false".formatted(service, order.id(), key))
                            .toURL()
                            .openStream()
                            .close();
                    return order;
                })
                .write(write.table("scores", Order.class))
                .partitions(4)
                .maxCalls(KilledCallerIT.LIMIT)
                .build();
        return new JobBuilder("score", repository).start(step).build();
    }
}
