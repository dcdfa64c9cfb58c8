package io.clusterboost.examples.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.Jobs;
import io.clusterboost.steps.Reject;
import io.clusterboost.steps.Rejects;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.FileSystemUtils;

/**
 * Two nodes start together on the database of a 0.1.0 node that was killed during three jobs. Each job has 40 rows in
 * two partitions; rows 3 and 38 of the load and the copy are bad, and only the first had been set aside.
 */
class StoredFormatIT {

    /** Relative, since the jobs' parameters hold it. */
    private static final Path FOLDER = Path.of("target", "stored-sample");

    private static TestDatabase database;
    private static List<ConfigurableApplicationContext> nodes;

    @BeforeAll
    static void startTogether() throws IOException {
        FileSystemUtils.deleteRecursively(FOLDER);
        Files.writeString(Files.createDirectories(FOLDER).resolve("orders.csv"), resource("format-1/orders.csv"));
        database = storedDatabase();
        nodes = Stream.generate(() -> new SimpleAsyncTaskExecutor().submitCompletable(() -> start(database)))
                .limit(2)
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    @AfterAll
    static void stop() {
        nodes.forEach(ConfigurableApplicationContext::close);
        database.close();
    }

    @Test
    void theLoadIsFinished() throws Exception {
        assertThat(rejectsOf(finish("csv"))).containsExactly("orders.csv, line 4", "orders.csv, line 39");

        assertThat(rows("select * from orders order by id")).isEqualTo(rows("""
                select n as id, 'row; ' || n as label, n + 0.25 as amount, date '2024-03-25' as due
                from generate_series(1, 40) n where n not in (3, 38)"""));
    }

    @Test
    void theCopyIsFinished() throws Exception {
        assertThat(rejectsOf(finish("copy")))
                .satisfiesExactly(
                        place -> assertThat(place).endsWith("n = 3"),
                        place -> assertThat(place).endsWith("n = 38"));

        assertThat(rows("select * from sale_copy order by n"))
                .isEqualTo(rows("select * from sale where n not in (3, 38) order by n"));
    }

    @Test
    void theExportIsFinished() throws Exception {
        Path undisturbed = FOLDER.resolve("undisturbed.csv");
        bean(JobOperator.class)
                .start(
                        nodes.get(0).getBean("export", Job.class),
                        new JobParametersBuilder()
                                .addString("from", "sale")
                                .addString("file", undisturbed.toString())
                                .toJobParameters());

        finish("export");

        assertThat(FOLDER.resolve("sale.csv"))
                .hasSameBinaryContentAs(undisturbed)
                .content()
                .hasLineCount(41);
    }

    @Test
    void aUserWhoMayNotUpgradeStartsOnceTheScriptsThatAreNamedHaveRun() throws IOException {
        List<String> scripts = List.of(
                "io/clusterboost/jdbc/nodes/upgrade-2-postgresql.sql",
                "io/clusterboost/steps/upgrade-2-postgresql.sql");
        try (TestDatabase owner = storedDatabase();
                TestDatabase user = owner.createUser()) {
            owner.execute("grant select, insert, update, delete on all tables in schema public to " + user.username());
            owner.execute("grant usage on all sequences in schema public to " + user.username());
            List<String> left = new ArrayList<>(scripts);
            while (!left.isEmpty()) {
                String refusal = catchThrowable(() -> start(user).close()).getMessage();
                String named =
                        left.stream().filter(refusal::contains).findFirst().orElseThrow();
                owner.execute(resource(named));
                left.remove(named);
            }

            start(user).close();
        }
    }

    private static TestDatabase storedDatabase() throws IOException {
        TestDatabase stored = TestDatabase.postgres();
        stored.execute(resource("format-1/database.sql"));
        return stored;
    }

    private static ConfigurableApplicationContext start(TestDatabase on) {
        return new SpringApplicationBuilder(ClusterLoad.class)
                .properties(on.springProperties())
                .run();
    }

    private static StepExecution finish(String job) throws Exception {
        JobRepository repository = bean(JobRepository.class);
        JobExecution killed = repository.getLastJobExecution(repository.findJobInstances(job).stream()
                .min(Comparator.comparing(JobInstance::getId))
                .orElseThrow());
        // A node holds the instance while it fails the lost execution, which is too old to resume by itself.
        await().atMost(Duration.ofMinutes(1))
                .until(() ->
                        !bean(Jobs.class).isInProgress(killed.getJobInstance().getId()));
        JobExecution finished =
                bean(JobOperator.class).start(nodes.get(0).getBean(job, Job.class), killed.getJobParameters());
        assertThat(finished.getJobInstance()).isEqualTo(killed.getJobInstance());
        assertThat(finished.getStatus())
                .as(finished.getAllFailureExceptions()::toString)
                .isEqualTo(BatchStatus.COMPLETED);
        return finished.getStepExecutions().iterator().next();
    }

    private static List<String> rejectsOf(StepExecution step) {
        return bean(Rejects.class).list(step).map(Reject::place).toList();
    }

    private static List<String> rows(String query) {
        return new JdbcTemplate(database.dataSource())
                .queryForList("select found::text from (" + query + ") found", String.class);
    }

    private static <T> T bean(Class<T> type) {
        return nodes.get(0).getBean(type);
    }

    private static String resource(String name) throws IOException {
        return new ClassPathResource(name).getContentAsString(UTF_8);
    }
}
