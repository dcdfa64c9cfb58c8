package io.clusterboost.examples.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.failover.Samples;
import io.clusterboost.test.DatabaseServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.StringUtils;

/** What {@code examples/recipes/run} starts. */
final class Trials {

    private static final int WARM_UPS = 2;

    private Trials() {}

    public static void main(String[] arguments) throws Exception {
        LoggingSystem.get(Trials.class.getClassLoader()).setLogLevel(null, LogLevel.ERROR);
        List<String> words = List.of(arguments);
        Path folder = Files.createTempDirectory("recipes");
        boolean sound;
        try {
            sound = switch (words.isEmpty() ? "" : words.get(0)) {
                case "benchmark" ->
                    race(
                            folder,
                            number(words, 1, 100_000),
                            number(words, 2, 5),
                            words.size() > 3 ? words.subList(3, words.size()) : Sample.JOBS);
                case "soak" ->
                    RecipeSoak.run(folder, number(words, 1, 50), number(words, 2, new Random().nextInt(1_000_000)));
                case "sample" -> StoredSample.writeTo(Path.of(words.get(1)));
                default -> {
                    System.err.println(
                            "examples/recipes/run benchmark [ACCOUNTS [ROUNDS [JOB...]]] | soak [FAULTS [SEED]] | sample FOLDER");
                    yield false;
                }
            };
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
        System.exit(sound ? 0 : 1);
    }

    private static int number(List<String> words, int position, int otherwise) {
        return position < words.size() ? Integer.parseInt(words.get(position)) : otherwise;
    }

    /** Each job against its stock equivalent, in turns, on one durable server. Both must write the same. */
    private static boolean race(Path folder, int accounts, int rounds, List<String> jobs) throws Exception {
        Samples seconds = new Samples();
        try (DatabaseServer server = DatabaseServer.postgres()
                .durable()
                .setting("shared_buffers", "1GB")
                .setting("max_wal_size", "8GB")
                .setting("autovacuum", "off")
                .start()) {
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
                for (String job : jobs) {
                    Set<String> outcomes = new HashSet<>();
                    for (int turn = 0; turn < 2 * (WARM_UPS + rounds); turn++) {
                        boolean isOurs = (turn + turn / 2) % 2 == 0;
                        Instant start = Instant.now();
                        site.run(
                                isOurs ? ours : stock,
                                job,
                                isOurs ? job : "stock" + StringUtils.capitalize(job),
                                "turn" + turn);
                        if (turn >= 2 * WARM_UPS) {
                            seconds.addTimeSince(start, job + (isOurs ? ", Cluster Boost" : ", stock"));
                        }
                        outcomes.add(site.outcome(job));
                        site.undo(job);
                        site.compact(job);
                    }
                    assertThat(outcomes).as(job).hasSize(1);
                }
            }
        }
        seconds.printSummary("seconds");
        return true;
    }
}
