package io.clusterboost.combined;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.internal.migration.FlywayTablesAutoConfiguration;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import liquibase.Scope;
import liquibase.changelog.FastCheckService;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.flyway.autoconfigure.FlywayAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.liquibase.autoconfigure.LiquibaseAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** A real tool as Spring Boot runs it, set up with the line that the manual gives. */
enum MigrationTool {
    FLYWAY {
        @Override
        ApplicationContextRunner setUp(Path folder, List<String> files, boolean withOurs) {
            String own = "filesystem:" + folder;
            return new ApplicationContextRunner()
                    .withConfiguration(
                            AutoConfigurations.of(FlywayAutoConfiguration.class, FlywayTablesAutoConfiguration.class))
                    .withPropertyValues(
                            "spring.flyway.fail-on-missing-locations=true",
                            withOurs
                                    ? inManual("Flyway").strip().replace("classpath:db/migration", own)
                                    : "spring.flyway.locations=" + own);
        }
    },
    LIQUIBASE {
        @Override
        ApplicationContextRunner setUp(Path folder, List<String> files, boolean withOurs) throws IOException {
            // Each run stands for a new process, which would not remember that the last was up to date.
            Scope.getCurrentScope().getSingleton(FastCheckService.class).clearCache();
            StringBuilder changelog = new StringBuilder("databaseChangeLog:\n");
            for (String file : files) {
                changelog.append("""
                          - changeSet:
                              id: %1$s
                              author: application
                              changes:
                                - sqlFile: {path: %1$s, relativeToChangelogFile: true, stripComments: true}
                        """.formatted(file));
            }
            changelog.append(withOurs ? inManual("Liquibase") : "");
            return new ApplicationContextRunner()
                    .withConfiguration(AutoConfigurations.of(LiquibaseAutoConfiguration.class))
                    .withPropertyValues(
                            "spring.liquibase.analytics-enabled=false",
                            "spring.liquibase.change-log=file:"
                                    + Files.writeString(folder.resolve("changelog.yaml"), changelog));
        }
    };

    /** Runs the application's own scripts, as its versions from 1 on, and then ours if asked. */
    void migrate(TestDatabase database, Path folder, List<String> scripts, boolean withOurs, String... properties)
            throws IOException {
        String[] files = new String[scripts.size()];
        for (int index = 0; index < files.length; index++) {
            files[index] = "V" + (index + 1) + "__application.sql";
            Files.writeString(folder.resolve(files[index]), scripts.get(index));
        }
        setUp(folder, List.of(files), withOurs)
                .withConfiguration(AutoConfigurations.of(DataSourceAutoConfiguration.class))
                .withPropertyValues(database.springProperties())
                .withPropertyValues(properties)
                .run(context -> assertThat(context).hasNotFailed());
    }

    abstract ApplicationContextRunner setUp(Path folder, List<String> files, boolean withOurs) throws IOException;

    private static String inManual(String heading) {
        return Manual.blocks("operations/migrations.md", heading).get(0);
    }
}
