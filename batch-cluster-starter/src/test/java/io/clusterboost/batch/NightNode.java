package io.clusterboost.batch;

import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.JobEndedEvent;
import io.clusterboost.jobs.Routine;
import io.clusterboost.jobs.Routines;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * A process that backfills one day. Its jobs copy {@code source} to {@code target} under their own names, and stop
 * part of the way for as long as {@code held} names them.
 */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
public class NightNode {

    private static final LocalDate DAY = LocalDate.of(2026, 1, 1);

    record Item(long id) {}

    record Copy(long id, String job) {}

    private final JobRepository repository;
    private final ParallelSteps steps;
    private final Readers read;
    private final Writers write;
    private final JdbcTemplate jdbc;

    NightNode(JobRepository repository, ParallelSteps steps, Readers read, Writers write, JdbcTemplate jdbc) {
        this.repository = repository;
        this.steps = steps;
        this.read = read;
        this.write = write;
        this.jdbc = jdbc;
    }

    public static void main(String[] args) {
        SpringApplication.run(NightNode.class, args).getBean(Routines.class).backfill("night", DAY, DAY);
    }

    @Bean
    Routine night(Job first, Job parent, Job last) {
        return Routine.named("night")
                .daily("02:00", ZoneOffset.UTC)
                .calendar(DAY::equals)
                .run(first)
                .then(parent)
                .then(last)
                .build();
    }

    @Bean
    Job first() {
        return copy("first");
    }

    @Bean
    Job parent(Job child, @Lazy JobOperator operator) {
        return new JobBuilder("parent", repository)
                .start(new StepBuilder("launch", repository)
                        .job(child)
                        .operator(operator)
                        .build())
                .build();
    }

    @Bean
    Job child() {
        return copy("child");
    }

    @Bean
    Job last() {
        return copy("last");
    }

    @EventListener
    void print(JobEndedEvent event) {
        System.out.println("Ended: " + event.jobName() + " " + event.status() + (event.lost() ? " lost" : ""));
    }

    private Job copy(String name) {
        AtomicInteger rows = new AtomicInteger();
        return new JobBuilder(name, repository)
                .start(steps.named(name)
                        .read(read.table("source", Item.class))
                        .process(item -> {
                            if (rows.incrementAndGet() == 500) {
                                await().forever()
                                        .until(() -> !jdbc.queryForList("select job from held", String.class)
                                                .contains(name));
                            }
                            return new Copy(item.id(), name);
                        })
                        .write(write.table("target", Copy.class))
                        .build())
                .build();
    }
}
