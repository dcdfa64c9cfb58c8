package io.clusterboost.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@link SampleJobs} on a loopback port, with a client. By default on H2, with neither a cluster nor Spring Security. */
public final class AdminServer implements AutoCloseable {

    /** Turns Spring Security on. */
    public static final String WITH_SECURITY = "spring.autoconfigure.exclude=";

    private static final String SECURITY = "org.springframework.boot.security.autoconfigure.";
    private static final String WITHOUT_SECURITY =
            "spring.autoconfigure.exclude=" + SECURITY + "UserDetailsServiceAutoConfiguration,"
                    + SECURITY + "web.servlet.ServletWebSecurityAutoConfiguration,"
                    + SECURITY + "web.servlet.SecurityFilterAutoConfiguration";

    /** Makes a node that of {@code batch-cluster-jdbc-starter} alone. */
    public static final String WITHOUT_IGNITE = WITHOUT_SECURITY
            + ",io.clusterboost.ignite.ClusterAutoConfiguration,io.clusterboost.audit.ClusterAuditAutoConfiguration";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final JsonMapper JSON = new JsonMapper();
    private static AdminServer shared;

    public record Reply(int status, String body, HttpHeaders headers) {

        public JsonNode json() {
            return JSON.readTree(body);
        }

        public String header(String name) {
            return headers.firstValue(name).orElse(null);
        }

        /** The id in the reply to a start or restart, which must have succeeded. */
        public long executionId() {
            assertThat(status).as(body).isIn(200, 201);
            return json().get("executionId").asLong();
        }

        /** Asserts an error reply, and returns its message. */
        public String refusal(int expectedStatus, String expectedType) {
            assertThat(status).as(body).isEqualTo(expectedStatus);
            assertThat(json().propertyNames()).containsExactly("type", "message", "stackTrace");
            assertThat(json().get("type").asString()).isEqualTo(expectedType);
            return json().get("message").asString();
        }
    }

    private final ConfigurableApplicationContext context;

    private AdminServer(ConfigurableApplicationContext context) {
        this.context = context;
    }

    /** One for all tests of this JVM. Do not close it. */
    public static synchronized AdminServer shared() {
        if (shared == null) {
            shared = start(List.of());
        }
        return shared;
    }

    /** Properties are {@code name=value}, and replace the defaults. */
    public static AdminServer start(List<Class<?>> configurations, String... properties) {
        Map<String, String> settings = new LinkedHashMap<>();
        Stream.concat(
                        Stream.of(
                                "server.address=127.0.0.1",
                                "server.port=0",
                                "server.shutdown=immediate",
                                "server.servlet.context-path=/app",
                                "spring.main.banner-mode=off",
                                "spring.datasource.url=jdbc:h2:mem:" + UUID.randomUUID(),
                                "spring.batch.job.enabled=false",
                                "spring.batch.jdbc.initialize-schema=always",
                                WITHOUT_SECURITY,
                                "cluster.enabled=false",
                                "batch.admin.open-on-loopback=true"),
                        Stream.of(properties))
                .forEach(setting -> settings.put(setting.substring(0, setting.indexOf('=')), "--" + setting));
        return new AdminServer(new SpringApplicationBuilder(SampleJobs.class)
                .sources(configurations.toArray(Class<?>[]::new))
                .run(settings.values().toArray(String[]::new)));
    }

    public static AdminServer on(TestDatabase database, String... properties) {
        return start(
                List.of(),
                Stream.concat(Stream.of(database.springProperties()), Stream.of(properties))
                        .toArray(String[]::new));
    }

    public int port() {
        return context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    /** Up to the context path. */
    public String url() {
        return "http://127.0.0.1:" + port() + context.getEnvironment().getProperty("server.servlet.context-path", "");
    }

    public String apiUrl() {
        return url() + bean(AdminProperties.class).basePath();
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public Reply get(String path) {
        return send("GET", path, null);
    }

    public Reply post(String path) {
        return send("POST", path, null);
    }

    public Reply post(String path, String json) {
        return send("POST", path, json);
    }

    public Reply delete(String path) {
        return send("DELETE", path, null);
    }

    /**
     * Sends any request.
     *
     * @param path below the API's base path, or a whole address
     * @param headers names and values in turn
     */
    public Reply send(String method, String path, String json, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(path.startsWith("http") ? path : apiUrl() + path))
                .method(
                        method,
                        json == null ? HttpRequest.BodyPublishers.noBody() : HttpRequest.BodyPublishers.ofString(json));
        if (json != null) {
            request.header("Content-Type", "application/json");
        }
        for (int index = 0; index < headers.length; index += 2) {
            request.setHeader(headers[index], headers[index + 1]);
        }
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(response.statusCode(), response.body(), response.headers());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException interrupted) {
            throw new IllegalStateException(interrupted);
        }
    }

    /** Returns the execution as JBeret has it. */
    public JsonNode awaitStatus(long executionId, String status) {
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(30))
                .until(
                        () -> get("/jobexecutions/" + executionId).json(),
                        execution -> execution.path("batchStatus").asString().equals(status));
    }

    /** Starts a job, waits for this status, and returns the execution's id. */
    public long run(String jobAndQuery, String json, String status) {
        long id = post("/jobs/" + jobAndQuery.replaceFirst("\\?|$", "/start$0"), json)
                .executionId();
        awaitStatus(id, status);
        return id;
    }

    @Override
    public void close() {
        context.close();
    }
}
