package io.clusterboost.examples.recipes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.parameters.InvalidJobParametersException;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** The reference table, the sync and the reconciliation, on PostgreSQL. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SyncRecipesIT {

    private final TestDatabase database = TestDatabase.postgres();
    private final TestDatabase shop = TestDatabase.postgres();
    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
    private ConfigurableApplicationContext context;

    @TempDir
    Path folder;

    @BeforeAll
    void start() {
        context = new SpringApplicationBuilder(Recipes.class)
                .properties(database.springProperties())
                .properties(
                        "shop.jdbc-url=" + shop.url(),
                        "shop.username=" + shop.username(),
                        "shop.password=" + shop.password())
                .run("--spring.sql.init.mode=always", "--logging.level.io.clusterboost=warn");
    }

    @AfterAll
    void stop() {
        try (database;
                shop) {
            context.close();
        }
    }

    private BatchStatus run(String job, Map<String, Object> values) throws Exception {
        JobParametersBuilder parameters = new JobParametersBuilder().addString("run", "" + UUID.randomUUID());
        values.forEach((name, value) -> parameters.addString(name, value.toString()));
        return context.getBean(JobOperator.class)
                .start(context.getBean(job, Job.class), parameters.toJobParameters())
                .getStatus();
    }

    @ParameterizedTest
    @CsvSource({"billing, day", "export, file", "partner, file", "fix, bonus", "rates, file", "reconciliation, report"})
    void aMissingParameterIsNamedBeforeTheLaunch(String job, String parameter) {
        assertThatThrownBy(() -> run(job, Map.of()))
                .isInstanceOf(InvalidJobParametersException.class)
                .hasMessageContaining(parameter);
    }

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "in", ".csv"), text);
    }

    @Test
    void ratesWithoutTheDollarChangeNothing() throws Exception {
        assertThat(run("rates", Map.of("file", file("currency,per_euro\nUSD,1.1\nCHF,0.9\n"))))
                .isEqualTo(BatchStatus.COMPLETED);
        assertThat(run("rates", Map.of("file", file("currency,per_euro\nCHF,0.8\n"))))
                .isEqualTo(BatchStatus.FAILED);

        assertThat(jdbc.queryForList("select currency || per_euro from rate order by 1", String.class))
                .containsExactly("CHF0.900000", "USD1.100000");
    }

    @Test
    void theSyncFollowsUpdatesAndDeletes() throws Exception {
        shop.execute(
                "create table product (id bigint primary key, name text, changed_at timestamptz not null)",
                "create table product_tombstone (id bigint primary key, deleted_at timestamptz not null)",
                "insert into product select n, 'old', '2020-01-01' from generate_series(1, 3) n");
        run("sync", Map.of());
        shop.execute(
                "update product set name = 'new', changed_at = now() where id = 1",
                "delete from product where id = 2",
                "insert into product_tombstone values (2, now())");

        run("sync", Map.of());

        assertThat(jdbc.queryForList("select id || name from product order by id", String.class))
                .containsExactly("1new", "3old");
    }

    @Test
    void theReconciliationListsWhatDoesNotMatch() throws Exception {
        database.execute("insert into entry select n, 1, '2027-01-31', 10 from generate_series(1, 3) n");
        Path lines = file("booked,reference,amount\n2027-01-31,1,10.00\n2027-01-31,2,11.00\n2027-01-31,4,5.00\n");
        Path report = folder.resolve("report.csv");

        run("reconciliation", Map.of("file", lines, "day", "2027-01-31", "total", "26", "report", report));

        assertThat(Files.readAllLines(report))
                .containsExactlyInAnyOrder("reference,bank,ledger", "2,11.00,10.00", "3,,10.00", "4,5.00,");
    }
}
