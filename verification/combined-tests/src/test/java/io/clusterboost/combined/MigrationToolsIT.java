package io.clusterboost.combined;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.FlywayTables;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.ClassLoaderResourceAccessor;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** No module starts here, so whatever the database has, the tool has made. {@link GrantsIT} then runs the modules. */
class MigrationToolsIT {

    private static final String SPRING_BATCH = Scripts.ofSpringBatch("postgresql");
    private static final Path LEFT_BY_FIRST_RELEASE =
            Path.of("../../examples/cluster-load/src/test/resources/format-1/database.sql");

    private static List<String> ofScripts;
    private static List<String> ofScriptsAndIndexes;

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @TempDir
    Path folder;

    @BeforeAll
    static void runTheScriptsByHand() {
        // Liquibase would otherwise report each run to its makers.
        System.setProperty("liquibase.analytics.enabled", "false");
        try (TestDatabase byHand = TestDatabase.postgres()) {
            byHand.execute(SPRING_BATCH, Scripts.ofAllModules("postgresql"));
            ofScripts = oursIn(byHand, "public");
            byHand.execute(Manual.blocks("reference/admin-api.md", "Indexes").get(0));
            ofScriptsAndIndexes = oursIn(byHand, "public");
        }
        assertThat(ofScripts).contains("cb_schedule.job_name character varying NO");
    }

    @ParameterizedTest
    @EnumSource
    void aNewDatabaseGetsEveryTableUpgradeAndIndex(MigrationTool tool) throws IOException {
        tool.migrate(database, folder, List.of(SPRING_BATCH), true);

        assertThat(oursIn(database, "public")).isEqualTo(ofScriptsAndIndexes);
    }

    @ParameterizedTest
    @EnumSource
    void aDatabaseOfTheFirstReleaseIsUpgradedAndKeepsItsRows(MigrationTool tool) throws IOException {
        List<String> own = List.of(Files.readString(LEFT_BY_FIRST_RELEASE));
        tool.migrate(database, folder, own, false);
        assertThat(oursIn(database, "public")).isNotEqualTo(ofScriptsAndIndexes);
        String checkpoints = "select concat_ws(' ', run_id, partition_no, write_count) from cb_partition order by 1";
        List<String> before = texts(database, checkpoints);

        tool.migrate(database, folder, own, true);

        assertThat(oursIn(database, "public")).isEqualTo(ofScriptsAndIndexes);
        assertThat(texts(database, checkpoints)).isNotEmpty().isEqualTo(before);
    }

    @ParameterizedTest
    @EnumSource
    void theApplicationsLaterVersionsRunAndItsEarlierReleaseStillStarts(MigrationTool tool) throws IOException {
        List<String> first = List.of("create table item (id int);");
        tool.migrate(database, folder, first, true);
        assertThat(oursIn(database, "public")).isEqualTo(ofScripts);

        tool.migrate(database, folder, first, false);
        tool.migrate(database, folder, List.of(first.get(0), SPRING_BATCH), true);

        assertThat(oursIn(database, "public")).isEqualTo(ofScriptsAndIndexes);
    }

    @ParameterizedTest
    @EnumSource
    void theTablesGoToTheToolsDefaultSchema(MigrationTool tool) throws IOException {
        database.execute("create schema jobs");

        tool.migrate(
                database,
                folder,
                List.of(SPRING_BATCH),
                true,
                "spring.flyway.default-schema=jobs",
                "spring.liquibase.default-schema=jobs");

        assertThat(texts(database, "select tablename from pg_tables where schemaname = 'public'"))
                .isEmpty();
        assertThat(oursIn(database, "jobs")).isEqualTo(ofScriptsAndIndexes);
    }

    @Test
    void aFlywayWithoutSpringBootTakesTheCallback() {
        Flyway.configure()
                .dataSource(database.dataSource())
                .callbacks(FlywayTables.class.getName())
                .load()
                .migrate();

        assertThat(oursIn(database, "public")).isEqualTo(ofScripts);
    }

    @Test
    void theApplicationsOwnFlywayCallbackFindsTheTables() throws IOException {
        Files.writeString(folder.resolve("afterMigrate__grants.sql"), "grant select on cb_node to public;");

        MigrationTool.FLYWAY.migrate(database, folder, List.of(), true);

        assertThat(texts(database.createUser(), "select count(*) from cb_node")).containsExactly("0");
    }

    @Test
    @SuppressWarnings("deprecation") // Its successor takes the same steps, with much more code.
    void printingLiquibasesSqlChangesNothing() throws Exception {
        try (Connection connection = database.dataSource().getConnection()) {
            new Liquibase(
                            "db/clusterboost/changelog.yaml",
                            new ClassLoaderResourceAccessor(),
                            new JdbcConnection(connection))
                    .update("", new StringWriter());
        }

        assertThat(texts(database, "select tablename from pg_tables where schemaname = 'public'"))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    @Tag("servers")
    void mariaDbGetsTheUpgradesAndIndexesToo(MigrationTool tool) throws IOException {
        try (TestDatabase mariadb = TestDatabase.mariadb()) {
            tool.migrate(mariadb, folder, List.of(Scripts.ofSpringBatch("mariadb")), true);

            assertThat(texts(mariadb, "select module_name from cb_schema"))
                    .containsExactlyInAnyOrderElementsOf(ofScripts.stream()
                            .filter(line -> line.startsWith("recorded "))
                            .map(line -> line.substring("recorded ".length()))
                            .toList());
            assertThat(texts(
                            mariadb,
                            "select index_name from information_schema.statistics where table_schema = database()"))
                    .contains("cb_reject_age", "CB_BATCH_EXECUTION_STATUS");
        }
    }

    /** Every column, index and recorded version that is ours. */
    private static List<String> oursIn(TestDatabase database, String schema) {
        return texts(database, """
                select concat_ws(' ', table_name || '.' || column_name, data_type, is_nullable)
                from information_schema.columns where table_schema = '%1$s' and starts_with(table_name, 'cb_')
                union select replace(indexdef, '%1$s.', '')
                from pg_indexes where schemaname = '%1$s' and starts_with(indexname, 'cb_')
                union select 'recorded ' || module_name from %1$s.cb_schema
                order by 1""".formatted(schema));
    }

    private static List<String> texts(TestDatabase database, String query) {
        return new JdbcTemplate(database.dataSource()).queryForList(query, String.class);
    }
}
