package io.clusterboost.failover;

import io.clusterboost.jobs.Inbox;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.time.Duration;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** An inbox on a folder that all nodes share, and one on a folder that each node has for itself. */
@EnableAutoConfiguration
class InboxApplication {

    record Entry(long id) {}

    public static void main(String[] arguments) {
        SpringApplication.run(InboxApplication.class, arguments);
    }

    @Bean
    Inbox shared(Job loadShared, @Value("${shared}") String folder) {
        return inbox("shared", folder, loadShared);
    }

    @Bean
    Inbox own(Job loadOwn, @Value("${own}") String folder) {
        return inbox("own", folder, loadOwn);
    }

    @Bean
    Job loadShared(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        Step step = steps.named("loadShared")
                .read(job -> read.csv(job.getString(Inbox.FILE), Entry.class))
                .write(write.table("shared", Entry.class))
                .chunkSize(500)
                .build();
        return new JobBuilder("loadShared", repository).start(step).build();
    }

    @Bean
    Job loadOwn(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        Step step = steps.named("loadOwn")
                .read(job -> read.csv(job.getString(Inbox.FILE), Entry.class).staged())
                .write(write.table("own", Entry.class))
                .chunkSize(500)
                .build();
        return new JobBuilder("loadOwn", repository).start(step).build();
    }

    private static Inbox inbox(String name, String folder, Job job) {
        return Inbox.named(name)
                .watch(folder)
                .run(job)
                .settleTime(Duration.ofMillis(200))
                .build();
    }
}
