package io.clusterboost.failover;

import io.clusterboost.failover.app.Row;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** The least application: one database, and one job that Spring Boot launches at start-up. */
@EnableAutoConfiguration
class CopyApplication {

    public static void main(String[] arguments) {
        SpringApplication.run(CopyApplication.class, arguments);
    }

    @Bean
    Step copyOrders(ParallelSteps steps, Readers read, Writers write) {
        AtomicLong seen = new AtomicLong();
        return steps.named("copy")
                .read(read.table("orders", Row.class))
                .process(row -> {
                    if (seen.incrementAndGet() == 10_000) {
                        System.out.println("10000 rows so far");
                    }
                    return row;
                })
                .write(write.table("copies", Row.class))
                .build();
    }

    @Bean
    Job copy(JobRepository repository, Step copyOrders) {
        return new JobBuilder("copy", repository).start(copyOrders).build();
    }
}
