package io.clusterboost.examples.csv2db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the program {@code curl} got. */
record Curl(int status, String body) {

    private static final JsonMapper JSON = new JsonMapper();

    static Curl curl(String... arguments) {
        List<String> command = new ArrayList<>(List.of("curl", "-q", "-sS", "--noproxy", "*", "-w", "%{http_code}"));
        command.addAll(List.of(arguments));
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
            int end = output.length() - 3;
            return new Curl(Integer.parseInt(output.substring(end)), output.substring(0, end));
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Asks until the field has this value. */
    static JsonNode awaitField(String field, String value, String... arguments) {
        return await().pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofSeconds(60))
                .until(
                        () -> curl(arguments).json(200),
                        reply -> reply.get(field).asString().equals(value));
    }

    JsonNode json(int expectedStatus) {
        assertThat(status).as(body).isEqualTo(expectedStatus);
        return JSON.readTree(body);
    }
}
