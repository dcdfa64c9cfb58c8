package io.clusterboost.combined;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Follows the manual's page on tables. The application's own user may create nothing, so only the tool can have. */
class MigrationToolsIT {

    private static final String APPLICATION_TABLES = """
            create table item (id bigint primary key);
            create table item_copy (id bigint);
            insert into item select generate_series(1, 1000);
            """;

    @EnableAutoConfiguration
    @EnableScheduling
    @Import(Shop.Ticker.class)
    static class Copying {

        @Bean
        Job copying(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
            return new JobBuilder("copying", repository)
                    .start(steps.named("copy")
                            .read(read.table("item", Shop.Item.class))
                            .write(write.table("item_copy", Shop.Item.class))
                            .build())
                    .build();
        }
    }

    @AutoClose
    private final TestDatabase owner = TestDatabase.postgres();

    private final TestDatabase user = owner.createUser();

    @TempDir
    Path migrations;

    @BeforeEach
    void writeMigrationsAndGrantRights() throws IOException {
        Files.writeString(
                migrations.resolve("V1__application.sql"),
                scriptIn("org/springframework/batch/core") + APPLICATION_TABLES);
        StringBuilder ours = new StringBuilder();
        for (String folder : inManual("\\| `(io/clusterboost/[a-z/]+)` \\|")) {
            ours.append(scriptIn(folder));
        }
        Files.writeString(migrations.resolve(inManual("> (V2\\S+)").get(0)), ours);

        owner.execute(
                "revoke create on schema public from public",
                "alter default privileges grant select, insert, update, delete on tables to " + user.username(),
                "alter default privileges grant usage on sequences to " + user.username());
        assertThatThrownBy(() -> user.execute("create table own (id int)")).hasMessageContaining("permission denied");
    }

    @Test
    void flyway() {
        assertEveryModuleWorksAfter("flyway", "--spring.flyway.locations=filesystem:" + migrations);
    }

    @Test
    void liquibase() throws IOException {
        Path changelog = Files.writeString(
                migrations.resolve("changelog.yaml"),
                inManual("(?s)```yaml\n(.*?)```").get(0) + """
                  - changeSet:
                      id: application
                      author: application
                      changes:
                        - sqlFile:
                            path: V1__application.sql
                            relativeToChangelogFile: true
                """);

        assertEveryModuleWorksAfter("liquibase", "--spring.liquibase.change-log=file:" + changelog);
    }

    private void assertEveryModuleWorksAfter(String tool, String location) {
        String[] arguments = {
            location,
            "--spring." + tool + ".enabled=true",
            "--spring." + tool + ".user=" + owner.username(),
            "--spring." + tool + ".password=" + owner.password()
        };
        try (ConfigurableApplicationContext node = new SpringApplicationBuilder(Copying.class)
                .properties(user.springProperties())
                .properties(
                        "spring.batch.jdbc.initialize-schema=never",
                        "spring.batch.job.name=copying",
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "batch.admin.open-on-loopback=true",
                        "logging.level.root=warn")
                .run(arguments)) {
            await().until(() -> node.getBean(Shop.Ticker.class).ticks.get() > 1);

            JdbcTemplate database = new JdbcTemplate(owner.dataSource());
            assertThat(database.queryForList("select status from batch_job_execution", String.class))
                    .containsExactly("COMPLETED");
            assertThat(database.queryForObject("select count(*) from item_copy", Long.class))
                    .isEqualTo(1000);
            assertThat(database.queryForList("select dead from cb_node", Integer.class))
                    .containsExactly(0);
        }
    }

    private static List<String> inManual(String regex) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(Path.of("../../docs/tables.md")))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String scriptIn(String folder) throws IOException {
        return new ClassPathResource(folder + "/schema-postgresql.sql").getContentAsString(UTF_8);
    }
}
