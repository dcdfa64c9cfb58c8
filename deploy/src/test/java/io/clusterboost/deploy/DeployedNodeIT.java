package io.clusterboost.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import io.kubernetes.client.openapi.models.V1Container;
import io.kubernetes.client.openapi.models.V1Deployment;
import io.kubernetes.client.openapi.models.V1EnvVar;
import io.kubernetes.client.openapi.models.V1PodTemplateSpec;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Runs csv2db with the environment that the Deployment gives it, on loopback and a database of the test's own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DeployedNodeIT {

    private static final String PASSWORD = "a password and a secret for this test alone";

    private final V1PodTemplateSpec pod =
            Manifests.of(V1Deployment.class).get(0).getSpec().getTemplate();
    private final V1Container container = pod.getSpec().getContainers().get(0);
    private final HttpClient http = HttpClient.newHttpClient();

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @AutoClose
    private final Nodes nodes = Nodes.of(Application.of(Path.of("../examples/csv2db/target/csv2db.jar"))
            .through(Stream.concat(Stream.of("env"), container.getEnv().stream().map(DeployedNodeIT::assignment))
                    .toArray(String[]::new))
            .withDatabase(database)
            .withArguments(
                    "--server.address=127.0.0.1",
                    "--server.port=0",
                    "--management.server.address=127.0.0.1",
                    "--management.server.port=0"));

    private String api;
    private String management;

    @BeforeAll
    void start() {
        Node node = nodes.start();
        api = "http://127.0.0.1:"
                + node.awaitOutput("started on port (\\d+).*'/intro-jberet'").group(1) + "/intro-jberet/api";
        management = "http://127.0.0.1:"
                + node.awaitOutput("started on port (\\d+).*'/'").group(1);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> get(management
                                        + container
                                                .getReadinessProbe()
                                                .getHttpGet()
                                                .getPath())
                                .statusCode()
                        == 200);
    }

    @Test
    void itsProbesAreOpenAndItsApiIsNot() throws Exception {
        for (var probe : List.of(container.getStartupProbe(), container.getLivenessProbe())) {
            assertThat(get(management + probe.getHttpGet().getPath()).statusCode())
                    .isEqualTo(200);
        }
        assertThat(get(api + "/jobs").statusCode()).isEqualTo(401);
    }

    @Test
    void everyMetricAndLabelOfTheAlertsAndTheDashboardIsInItsScrape() throws Exception {
        post("/jobs/csv2db/start", "{}");
        post("/jobs/csv2db/schedule", "{\"jobName\": \"csv2db\", \"initialDelay\": 60, \"interval\": 60}");
        List<String> queries = Stream.concat(Queries.ofAlerts().stream(), Queries.ofDashboard().stream())
                // csv2db has no routine. The test of the example that has one looks for that metric.
                .filter(query -> !query.contains("clusterboost_routine_"))
                .toList();
        String path = pod.getMetadata().getAnnotations().get("prometheus.io/path");

        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            List<String> series = get(management + path)
                    .body()
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
            assertThat(queries)
                    .hasSizeGreaterThan(10)
                    .filteredOn(query -> !isAnswered(query, series))
                    .isEmpty();
            assertThat(series)
                    .as("labels that Prometheus would rename")
                    .noneMatch(line -> line.matches(".*[{,](job|instance)=.*"));
        });
    }

    /** Each metric of the query must have a series with all the query's labels. */
    private static boolean isAnswered(String query, List<String> series) {
        Set<String> words = Queries.wordsOf(query);
        List<String> metrics = words.stream()
                .filter(word -> word.matches("(clusterboost|cluster|leader)_\\w+"))
                .toList();
        List<String> labels =
                words.stream().filter(word -> !metrics.contains(word)).toList();
        return !metrics.isEmpty()
                && metrics.stream()
                        .allMatch(metric -> series.stream()
                                .anyMatch(line -> line.matches(metric + "[{ ].*")
                                        && labels.stream()
                                                .allMatch(label -> line.matches(".*[{,]" + label + "[=,}].*"))));
    }

    private static String assignment(V1EnvVar variable) {
        if (variable.getValue() != null) {
            return variable.getName() + "=" + variable.getValue();
        }
        return variable.getName() + "=" + (variable.getValueFrom().getSecretKeyRef() != null ? PASSWORD : "127.0.0.1");
    }

    private HttpResponse<String> get(String url) throws IOException, InterruptedException {
        return http.send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString());
    }

    private void post(String path, String json) throws IOException, InterruptedException {
        String login = Base64.getEncoder().encodeToString(("operator:" + PASSWORD).getBytes(StandardCharsets.UTF_8));
        HttpResponse<String> reply = http.send(
                HttpRequest.newBuilder(URI.create(api + path))
                        .headers("Authorization", "Basic " + login, "Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(json))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(reply.statusCode()).as(reply.body()).isBetween(200, 201);
    }
}
