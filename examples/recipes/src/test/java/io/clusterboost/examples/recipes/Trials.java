package io.clusterboost.examples.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.harness.Servers;
import io.clusterboost.test.DatabaseServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.StringUtils;
import org.springframework.util.function.ThrowingConsumer;
import org.springframework.util.function.ThrowingSupplier;

/** The commands of {@code verification/run} that use the recipes. */
final class Trials {

    private Trials() {}

    static void soak(Options options) throws Exception {
        inNewFolder(folder -> RecipeSoak.run(folder, options.number("faults", 50), options.seed()));
    }

    static void storeSample(Options options) throws Exception {
        StoredSample.writeTo(Path.of(options.text("folder", "target/sample")));
    }

    static void race(Options options) throws Exception {
        inNewFolder(folder -> raceIn(folder, options));
    }

    private static void inNewFolder(ThrowingConsumer<Path> trial) throws Exception {
        Path folder = Files.createTempDirectory("recipes");
        try {
            trial.acceptWithException(folder);
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
    }

    /** Each job against its stock equivalent, in turns, on one durable server. Both must write the same. */
    private static void raceIn(Path folder, Options options) throws Exception {
        int accounts = options.number("accounts", 100_000);
        try (DatabaseServer server = Servers.roomyPostgres().start()) {
            Site site = new Site(server.createDatabase(), folder, accounts);
            // Spring Data's saveAll gains from this as much as stock does, so both have it.
            String batching = "spring.datasource.hikari.data-source-properties.reWriteBatchedInserts=true";
            try (ConfigurableApplicationContext ours = site.start(List.of(), batching);
                    ConfigurableApplicationContext stock = site.start(
                            List.of(StockDatabaseJobs.class, StockFileJobs.class),
                            batching,
                            "sample.folder=" + folder,
                            "batch.metrics.enabled=false",
                            "spring.batch.jdbc.isolation-level-for-create=read_committed",
                            "spring.jpa.properties.hibernate.default_batch_fetch_size=1000")) {
                for (String job : options.choices("jobs", Sample.JOBS)) {
                    Set<String> outcomes = new HashSet<>();
                    new Race(job + " (a row is an account)", accounts)
                            .enter("Cluster Boost", turn(site, ours, job, job, outcomes))
                            .enter("Stock", turn(site, stock, job, "stock" + StringUtils.capitalize(job), outcomes))
                            .run(options);
                    assertThat(outcomes).as(job).hasSize(1);
                }
            }
        }
    }

    private static ThrowingSupplier<Duration> turn(
            Site site, ConfigurableApplicationContext context, String job, String bean, Set<String> outcomes) {
        return () -> {
            Instant start = Instant.now();
            site.run(context, job, bean, UUID.randomUUID().toString());
            Duration time = Duration.between(start, Instant.now());
            outcomes.add(site.outcome(job));
            site.undo(job);
            site.compact(job);
            return time;
        };
    }
}
