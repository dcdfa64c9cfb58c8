package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** The OpenAPI description, as something to hold routes and replies against. */
final class Description {

    static final JsonNode WHOLE = OpenApiController.wholeDescription();

    private Description() {}

    /** As {@code GET /nodes}. */
    static List<String> operations(JsonNode description) {
        return description
                .get("paths")
                .propertyStream()
                .flatMap(path -> path.getValue().propertyNames().stream()
                        .map(method -> method.toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList();
    }

    static void assertDescribes(String address, JsonNode reply) {
        String path = address.replaceFirst("\\?.*", "")
                .replaceAll("/\\d+", "/{id}")
                .replaceFirst("/routines/.*", "/routines/{name}")
                .replaceFirst("/inboxes/[^/]+", "/inboxes/{name}");
        JsonNode schema = WHOLE.get("paths").path(path).at("/get/responses/200/content/application~1json/schema");
        assertThat(schema.isObject()).as("GET %s is described", path).isTrue();
        assertFits(schema, reply, path);
    }

    private static void assertFits(JsonNode schema, JsonNode value, String place) {
        if (schema.has("$ref")) {
            assertFits(WHOLE.requiredAt(schema.get("$ref").asString().substring(1)), value, place);
            return;
        }
        if (schema.has("oneOf")) {
            assertFits(schema.get("oneOf").get(value.isNull() ? 1 : 0), value, place);
            return;
        }
        assertThat(words(schema.get("type"))).as("type of %s", place).containsAnyElementsOf(typesOf(value));
        if (schema.has("enum")) {
            assertThat(value.asString()).as(place).isIn(words(schema.get("enum")));
        }
        if (value.isArray()) {
            value.forEach(item -> assertFits(schema.get("items"), item, place + "[]"));
        } else if (value.isObject() && schema.has("properties")) {
            JsonNode fields = schema.get("properties");
            assertThat(value.propertyNames()).as(place).containsExactlyInAnyOrderElementsOf(fields.propertyNames());
            value.forEachEntry((name, field) -> assertFits(fields.get(name), field, place + "." + name));
        } else if (schema.has("additionalProperties")) {
            value.forEach(field -> assertFits(schema.get("additionalProperties"), field, place + ".*"));
        }
    }

    private static List<String> words(JsonNode oneOrMany) {
        return oneOrMany.isArray()
                ? oneOrMany.valueStream().map(JsonNode::asString).toList()
                : List.of(oneOrMany.asString());
    }

    private static List<String> typesOf(JsonNode value) {
        return value.isIntegralNumber()
                ? List.of("integer", "number")
                : List.of(value.getNodeType().name().toLowerCase(Locale.ROOT));
    }
}
