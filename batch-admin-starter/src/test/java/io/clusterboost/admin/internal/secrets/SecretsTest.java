package io.clusterboost.admin.internal.secrets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.admin.internal.web.AdminRoutes;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.io.IOException;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.logging.log4j.core.config.NullConfiguration;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class SecretsTest {

    private final Secrets secrets = new Secrets(List.of("IBAN"), List.of("sortKey"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "db.password",
                "PASSWD",
                "dbPwd",
                "db_pass",
                "client-secret",
                "apiKey",
                "aws.access_key_id",
                "key(string)",
                "refreshToken",
                "credentials",
                "Authorization",
                "payee.iban"
            })
    void theseAreSecrets(String name) {
        assertThat(secrets.show(Map.of(name, "x"))).containsEntry(name, Secrets.MASK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"db.user", "keyword", "tokenizer", "author", "bypass", "passenger", "sortKey"})
    void theseAreNot(String name) {
        assertThat(secrets.show(Map.of(name, "x"))).containsEntry(name, "x");
    }

    @Test
    void aSecretInsideAnAddressIsHiddenToo() {
        assertThat(secrets.show(Map.of(
                        "a", "jdbc:postgresql://db/shop?user=me&password=abc&ssl=true", "b", "ftp://me:a@c@host/x")))
                .containsEntry("a", "jdbc:postgresql://db/shop?user=me&password=******&ssl=true")
                .containsEntry("b", "ftp://me:******@host/x");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password=QQ;user=me",
                "host=db password='QQ QQ' user=me",
                "x://me:QQ/QQ@db/shop",
                "x://db:1/a?token=QQ;QQ&user=me@db"
            })
    void aConnectionStringLosesOnlyItsSecret(String value) {
        assertThat(secrets.show(Map.of("target", value)).get("target"))
                .doesNotContain("QQ")
                .contains("me");
    }

    @Test
    void aPrintedParameterCannotBeginALogLine() {
        JobParameters parameters =
                new JobParametersBuilder().addString("note", "x\nERROR").toJobParameters();

        assertThat(secrets.mask(parameters.toString(), Map.of())).contains("x\\nERROR");
    }

    @Test
    void requestsAreLoggedWithoutSecretsAtAnyLevel(CapturedOutput output) throws IOException {
        AdminServer server = AdminServer.shared();
        LoggingSystem logging = server.bean(LoggingSystem.class);
        logging.setLogLevel("org.springframework.web", LogLevel.DEBUG);
        try {
            server.run("quick?token=otter-query", "{\"token\": \"otter-body\"}", "COMPLETED");
            for (String broken : List.of("otter|bar", "otter%ZZ")) {
                try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
                    String request =
                            "POST /app/api/jobs/quick/start?token=" + broken + " HTTP/1.0\r\nHost: localhost\r\n\r\n";
                    socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
                    assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                            .doesNotStartWith("HTTP/1.1 2");
                }
            }
        } finally {
            logging.setLogLevel("org.springframework.web", null);
        }

        assertThat(output).contains("token=******", "parameters [token]").doesNotContain("otter");
    }

    @Test
    void noPartOfAnySecretSurvivesBeingPrintedOrCutOff() {
        Random random = new Random(7);
        List<String> pieces =
                List.of("QQ", "ZZ", "$1", "\\", "'", "}", "\n", ", type=", " ", "&", "JobParameter{name='");
        for (int round = 0; round < 500; round++) {
            String secret = "QQ"
                    + random.ints(4, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining()) + "ZZ";
            JobParameters parameters = new JobParametersBuilder()
                    .addString("password", secret)
                    .addString("day", "monday")
                    .toJobParameters();
            String cut = ("x".repeat(2500 - 1 - random.nextInt(secret.length())) + secret).substring(0, 2500);

            assertThat(secrets.mask("with " + parameters, Map.of()))
                    .doesNotContain("QQ", "ZZ")
                    .contains("monday");
            assertThat(secrets.mask(cut, parameters)).doesNotContain("Q", "Z");
        }
    }

    @Test
    void aShortSecretDoesNotRiddleTheText() {
        assertThat(secrets.mask("Login 'e' refused", Map.of("password", "e"))).isEqualTo("Login '******' refused");
    }

    @Test
    void noReplyAndNoLogLineShowsASecret(CapturedOutput output) {
        AdminServer server = AdminServer.shared();
        long id = server.run("failing", "{\"db.password\": \"tiger-42\"}", "FAILED");
        await().pollInterval(Duration.ofMillis(10))
                .until(() -> output.getAll().contains("Execution " + id + " of job 'failing' is FAILED"));

        assertThat(server.bean(AdminRoutes.class).operations())
                .filteredOn(operation -> operation.startsWith("GET "))
                .allSatisfy(operation -> assertThat(
                                server.get(operation.substring(4).replaceAll("\\{[^}]*}", "" + id))
                                        .body())
                        .doesNotContain("tiger-42", ReservedParameters.START));
        assertThat(server.get("/executions/" + id).body()).contains("Login refused with ******");
        assertThat(output)
                .contains("Login refused with ******", "BATCH JOB METRICS REPORT")
                .doesNotContain("tiger-42");
    }

    @Test
    void theApplicationsOwnLaunchesAreLoggedWithoutSecrets(CapturedOutput output) throws Exception {
        AdminServer server = AdminServer.shared();
        JobOperator operator = server.bean(JobOperator.class);

        JobExecution failed = operator.start(
                server.bean(JobCatalog.class).job("failing").orElseThrow(),
                new JobParametersBuilder().addString("db.password", "lion-17").toJobParameters());
        operator.restart(failed);

        assertThat(output)
                .contains("launched with the following parameters", "value=******")
                .doesNotContain("lion-17");
    }

    @Test
    void log4jIsMaskedAlsoAfterItsConfigurationHasChanged() {
        StringWriter written = new StringWriter();
        try (LoggerContext logging = new LoggerContext("test")) {
            Log4jMask mask = new Log4jMask(new LogMask(secrets), logging);
            logging.setConfiguration(new NullConfiguration());
            WriterAppender appender = WriterAppender.createAppender(
                    PatternLayout.createDefaultLayout(), null, written, "test", false, true);
            appender.start();
            Logger logger = logging.getLogger("org.springframework.batch.Any");
            logger.addAppender(appender);
            logger.setAdditive(false);
            logger.setLevel(Level.INFO);

            logger.info("one {}", "?token=abc");
            logger.info((Object) "two ?token=abc", new IllegalStateException("three ?token=abc"));
            logger.info("four");
            logger.debug("five ?token=abc");
            mask.close();
        }

        assertThat(written.toString())
                .contains("one ?token=******", "two", "three", "four")
                .doesNotContain("abc", "five");
    }
}
