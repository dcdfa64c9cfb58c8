package io.clusterboost.combined;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.MediaType;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.FileSystemUtils;
import org.springframework.web.client.RestClient;

/** A running {@link Depot}, and what an operator does with it. */
final class DepotNode implements AutoCloseable {

    final ConfigurableApplicationContext context;
    final Depot depot;
    final RestClient api;

    private final JdbcTemplate sql;

    DepotNode(DepotDatabase database, String name, String... properties) {
        context = builder(Depot.class, database, name)
                .properties(
                        "spring.application.name=depot",
                        "spring.autoconfigure.exclude=io.clusterboost.ignite.ClusterAutoConfiguration",
                        "batch.admin.open-on-loopback=true",
                        "batch.chunk.size=10",
                        "batch.slots=2")
                .properties(properties)
                .run();
        depot = context.getBean(Depot.class);
        api = RestClient.builder()
                .baseUrl("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/api")
                .defaultHeader("Content-Type", MediaType.APPLICATION_JSON_VALUE)
                .build();
        sql = database.sql;
    }

    static SpringApplicationBuilder builder(Class<?> application, DepotDatabase database, String name) {
        return new SpringApplicationBuilder(application)
                .properties(
                        "spring.datasource.url=" + database.url,
                        "spring.datasource.username=" + database.username,
                        "spring.datasource.password=" + database.password,
                        "cluster.node-name=" + name,
                        "spring.batch.job.enabled=false",
                        "spring.data.jpa.repositories.enabled=false",
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "logging.level.root=warn");
    }

    static void emptyTheFolder() throws IOException {
        FileSystemUtils.deleteRecursively(Depot.FOLDER);
        Files.createDirectories(Depot.FOLDER.resolve("in"));
    }

    static String csv(int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(id -> id + ",item " + id + "\n")
                .collect(joining("", "id,name\n", ""));
    }

    /** Puts a file with these items into the inbox. */
    static void deliver(String name, int first, int last) throws IOException {
        Files.move(
                Files.writeString(Depot.FOLDER.resolve(name), csv(first, last)),
                Depot.FOLDER.resolve("in").resolve(name));
    }

    /** Always the same request, under the same key. */
    Map<?, ?> backfill() {
        return api.post()
                .uri("/routines/night/backfill")
                .header("Idempotency-Key", "new-year")
                .body(Map.of("from", Depot.FIRST_DAY.toString(), "to", Depot.LAST_DAY.toString()))
                .retrieve()
                .body(Map.class);
    }

    void start(String job, String run) {
        context.getBean(Jobs.class).start(job, Map.of("run", run), null);
    }

    /** Waits until the job has just these executions, oldest first. */
    void awaitExecutions(String job, String... statuses) {
        awaitRows(
                "select status from batch_job_execution join batch_job_instance using (job_instance_id)"
                        + " where job_name = '%s' order by job_execution_id".formatted(job),
                statuses);
    }

    void awaitRows(String query, String... expected) {
        await(query)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofSeconds(30))
                .until(() -> sql.queryForList(query, String.class), List.of(expected)::equals);
    }

    @Override
    public void close() {
        depot.gate.countDown();
        context.close();
    }
}
