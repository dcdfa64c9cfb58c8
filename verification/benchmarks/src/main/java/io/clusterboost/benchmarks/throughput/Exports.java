package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.Jobs;
import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Shape;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.harness.Contender;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.harness.Starter;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The races from a table into a CSV file: {@code to=dump} with no processor, and {@code to=csv} with one. */
public final class Exports {

    private Exports() {}

    /** With {@code nodes=1} it leaves out the cluster, whose nodes share the same cores and need their own warm-up. */
    public static void race(Options given) throws IOException {
        Options options = given.withDefaults("warmups=4");
        int nodes = options.number("nodes", 3);
        List<String> peers = options.list("peers", "stock,database");
        try (Arena arena = new Arena(Product.POSTGRESQL, options)) {
            arena.fill(Shape.PAYMENTS, options.number("rows", 1_500_000));
            for (String to : options.list("to", "dump,csv")) {
                Work work = new Work(Work.From.TABLE, Work.To.valueOf(to.toUpperCase(Locale.ROOT)));
                Race race = arena.race("", work).enter(Throughput.OURS, arena.ours(work));
                if (nodes > 1 && work.to() == Work.To.DUMP) {
                    String file = "--file=" + arena.input().rows.exportedFile();
                    race.enter(
                            "  on " + nodes + " nodes",
                            arena.cluster(work, nodes, Starter.JDBC.application(Member.class), file));
                }
                if (peers.contains("stock")) {
                    race.enter("Stock Spring Batch, tuned", arena.stock(work, Tunings.best(Product.POSTGRESQL, work)));
                }
                if (peers.contains("database")) {
                    race.enter("The database alone", arena.databaseAlone(work));
                }
                race.run(options);
            }
        }
    }

    /** A node whose job is a bean, so that the other nodes find its step. */
    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Member {

        @Bean
        Job dump(
                JobRepository repository,
                ParallelSteps steps,
                Readers read,
                Writers write,
                @Value("${file}") String file) {
            return new JobBuilder("dump", repository)
                    .start(steps.named("dump")
                            .read(read.table("source"))
                            .export(write.csv(Path.of(file)))
                            .build())
                    .build();
        }

        public static void main(String[] arguments) {
            try (ConfigurableApplicationContext context = SpringApplication.run(Member.class, arguments)) {
                Contender.serve(options -> Jobs.launch(context.getBean(JobOperator.class), context.getBean(Job.class)));
            }
        }
    }
}
