package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Duration;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Calls one node's API, and holds each reply to a GET against the OpenAPI description.
 *
 * @param url up to the context path
 */
record Client(String url) {

    private static final RestClient HTTP = RestClient.builder()
            .requestFactory(new JdkClientHttpRequestFactory())
            .defaultStatusHandler(status -> true, (request, response) -> {})
            .build();

    ResponseEntity<String> send(HttpMethod method, String path, String json) {
        RestClient.RequestBodySpec request = HTTP.method(method).uri(URI.create(url + "/api" + path));
        if (json != null) {
            request.contentType(MediaType.APPLICATION_JSON).body(json);
        }
        return request.retrieve().toEntity(String.class);
    }

    JsonNode get(String path) {
        JsonNode reply = succeeded(send(HttpMethod.GET, path, null));
        Description.assertDescribes(path, reply);
        return reply;
    }

    JsonNode post(String path, String json) {
        return succeeded(send(HttpMethod.POST, path, json));
    }

    JsonNode await(String path, Predicate<JsonNode> wanted) {
        return Awaitility.await(path)
                .pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .until(() -> get(path), wanted);
    }

    JsonNode awaitStatus(long execution, String status) {
        return await(
                "/executions/" + execution, found -> SampleCluster.is(found.get("execution"), "batchStatus", status));
    }

    private static JsonNode succeeded(ResponseEntity<String> reply) {
        assertThat(reply.getStatusCode().value()).as(reply.getBody()).isBetween(200, 204);
        return JsonMapper.shared().readTree(reply.hasBody() ? reply.getBody() : "null");
    }
}
