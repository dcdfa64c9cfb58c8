package io.clusterboost.examples.recipes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

/**
 * Makes the sample that {@link StoredFormatIT} opens: a database whose node was stopped in the middle of all five jobs.
 */
final class StoredSample {

    static final int ACCOUNTS = 12;
    static final String RUN = "stored";

    /** Relative, since the jobs' parameters hold it. */
    static final Path FOLDER = Path.of("target", "stored-sample");

    static final String[] NODE = {"cluster.enabled=true", "cluster.node-name=node1"};

    private StoredSample() {}

    static void writeTo(Path folder) throws IOException, InterruptedException {
        try (TestDatabase database = TestDatabase.postgres()) {
            Site site = new Site(database, FOLDER, ACCOUNTS);
            String[] slowly = Stream.of(
                            Stream.of(NODE),
                            Stream.of("batch.chunk.size=2"),
                            Sample.JOBS.stream().map(job -> "batch.jobs." + job + ".rows-per-second=1"))
                    .flatMap(Function.identity())
                    .toArray(String[]::new);
            try (ConfigurableApplicationContext context = site.start(List.of(), slowly)) {
                AsyncTaskExecutor threads = new SimpleAsyncTaskExecutor();
                Sample.JOBS.forEach(job ->
                        threads.execute(() -> assertThatThrownBy(() -> site.run(context, job, job, RUN))
                                .hasMessageContaining("interrupted")));
                await().until(() -> Sample.JOBS.stream().allMatch(job -> site.rowsRead(job) > 2));
            }
            // Older than any window for resuming, so that the sample behaves the same on every later day.
            database.execute(
                    "update cb_node set heartbeat_at = heartbeat_at - 200000000, started_at = started_at - 200000000",
                    "update cb_job_owner set silent_since = silent_since - 200000000");
            Files.write(Files.createDirectories(folder).resolve("database.sql"), dump(database));
            Files.copy(site.sample.partnerFile(), folder.resolve("payments.csv"));
        }
    }

    private static List<String> dump(TestDatabase database) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        "pg_dump",
                        "--rows-per-insert=1000",
                        "--no-owner",
                        "--no-privileges",
                        "--username=" + database.username(),
                        database.url().replaceFirst("jdbc:", ""))
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("PGPASSWORD", database.password());
        Process dump = command.start();
        List<String> lines = dump.inputReader(UTF_8)
                .lines()
                .filter(line -> !line.matches("|--.*|SET .*|\\\\.*|.*set_config.*"))
                .toList();
        assertThat(dump.waitFor()).isZero();
        return lines;
    }
}
