package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.admin.internal.web.AdminRoutes;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiTest {

    /** What JBeret defines, and so its own documents describe. */
    private static final String JBERETS = "(GET|POST|DELETE) /(jobs(/.*)?|jobinstances(/count)?"
            + "|jobexecutions(/running|/\\{}(/(stop|abandon|restart|resubmit|schedule|stepexecutions(/\\{})?))?)?"
            + "|schedules(/(timezones|features|\\{}(/cancel)?))?)";

    private final AdminServer server = AdminServer.shared();

    @Test
    void describesExactlyTheMappingsThatAreOurs() {
        List<String> ours = server.bean(AdminRoutes.class).operations().stream()
                .filter(operation -> !operation.replaceAll("\\{[^/]*}", "{}").matches(JBERETS))
                .toList();

        assertThat(Description.operations(server.get("/openapi.json").json()))
                .containsExactlyInAnyOrderElementsOf(ours);
        assertThat(Description.operations(Description.WHOLE))
                .filteredOn(operation -> !ours.contains(operation))
                .filteredOn(operation -> !operation.contains(" /routines") && !operation.contains(" /inboxes"))
                .as("what only a cluster has")
                .containsExactly("GET /audit");
    }

    @Test
    void everyReferenceLeadsSomewhereAndEveryOperationHasItsOwnId() {
        assertThat(Description.WHOLE.findValuesAsString("$ref"))
                .isNotEmpty()
                .allMatch(reference ->
                        Description.WHOLE.at(reference.substring(1)).isObject());
        assertThat(Description.WHOLE.findValuesAsString("operationId"))
                .hasSameSizeAs(Description.operations(Description.WHOLE))
                .doesNotHaveDuplicates();
    }

    @Test
    void repliesHaveTheDescribedShapes() {
        Client client = new Client(server.url());
        long failed = server.run("failing", "{\"db.password\": \"hunter2\"}", "FAILED");

        JsonNode step = client.get("/executions/" + failed).at("/steps/1/stepExecutionId");

        assertThat(client.get("/steps/" + step + "/progress").get("parallel").asBoolean())
                .isFalse();
        assertThat(client.get("/steps/" + step + "/rejects")).isEmpty();
        assertThat(client.get("/executions?job=failing").get("items")).isNotEmpty();
        assertThat(client.get("/catalog")).isNotEmpty();
        assertThat(client.get("/nodes").at("/nodes/0/load/processors").asInt()).isPositive();
    }
}
