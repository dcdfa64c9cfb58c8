package io.clusterboost.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.test.TcpProxy;
import io.clusterboost.test.TestDatabase;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@ExtendWith(OutputCaptureExtension.class)
class WiringIT {

    @RestController
    static class OwnJobs {

        @GetMapping({"/api/jobexecutions/{number}", "/api/executions/export"})
        String own() {
            return "own";
        }
    }

    @Test
    void withoutSecurityEverythingIsOffAndTheLogSaysWhy(CapturedOutput output) {
        try (AdminServer server = AdminServer.start(List.of(), "batch.admin.open-on-loopback=false")) {
            assertThat(server.get("/jobs").status()).isEqualTo(404);
            assertThat(server.post("/jobs/quick/start").status()).isEqualTo(404);
            assertThat(server.get("/schedules").status()).isEqualTo(404);
            assertThat(server.get(server.url() + "/batch/").status()).isEqualTo(404);
            assertThat(output).contains("spring-boot-starter-security", "batch.admin.open-on-loopback=true");
        }
    }

    @Test
    void aPathThatWouldHideTheApplicationsFailsTheStart() {
        assertThatThrownBy(() -> AdminServer.start(List.of(OwnJobs.class)).close())
                .hasMessageContaining("/api/jobexecutions/{number}")
                .hasMessageContaining("/api/executions/export")
                .hasMessageContaining("batch.admin.base-path");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spring.batch.jdbc.initialize-schema=never | Spring Batch's tables are missing
            spring.autoconfigure.exclude=org.springframework.boot.batch.jdbc.autoconfigure.BatchJdbcAutoConfiguration | needs Spring Batch's JDBC job repository
            """)
    void aRepositoryWithNoHistoryEndsInOneMessage(String mistake, String problem, CapturedOutput output) {
        assertThatThrownBy(() -> AdminServer.start(List.of(), "batch.steps.enabled=false", mistake)
                .close());

        assertThat(output)
                .containsOnlyOnce("APPLICATION FAILED TO START")
                .contains(problem)
                .doesNotContain("\tat ");
    }

    @Test
    void aShutdownLeavesARunningJobStopped() {
        try (TestDatabase database = TestDatabase.h2()) {
            try (AdminServer server = AdminServer.on(database)) {
                server.run("waiting", null, "STARTED");
            }

            assertThat(new JdbcTemplate(database.dataSource())
                            .queryForList("select STATUS from BATCH_JOB_EXECUTION", String.class))
                    .containsExactly("STOPPED");
        }
    }

    @Test
    void aStartWhoseCommitIsNotAcknowledgedRunsOnce() {
        try (TestDatabase database = TestDatabase.postgres()) {
            URI address = URI.create(database.url().substring("jdbc:".length()));
            try (TcpProxy proxy = TcpProxy.to(address.getHost(), address.getPort());
                    AdminServer server = AdminServer.on(
                            database.through(proxy.port()),
                            "leader.enabled=false",
                            "spring.datasource.hikari.data-source-properties.prepareThreshold=0")) {
                CompletableFuture<Void> lost = proxy.loseReply("COMMIT\0");

                server.run("quick", null, "COMPLETED");

                assertThat(lost).isCompleted();
                assertThat(server.get("/jobexecutions").json()).hasSize(1);
            }
        }
    }
}
