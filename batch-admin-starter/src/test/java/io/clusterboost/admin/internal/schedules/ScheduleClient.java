package io.clusterboost.admin.internal.schedules;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;

/** Makes schedules over HTTP, and deletes them when it is closed. */
final class ScheduleClient implements AutoCloseable {

    private final AdminServer server;
    private final List<String> made = new ArrayList<>();

    ScheduleClient(AdminServer server) {
        this.server = server;
    }

    static ConditionFactory eventually() {
        return Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .atMost(Duration.ofSeconds(Long.getLong("patience", 60)));
    }

    /** @param json with single quotes */
    String create(String path, String json) {
        AdminServer.Reply reply = server.post(path + "/schedule", json.replace('\'', '"'));
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        String id = reply.json().get("id").asString();
        made.add(id);
        return id;
    }

    JsonNode details(String id) {
        return server.get("/schedules/details")
                .json()
                .valueStream()
                .filter(schedule -> schedule.get("id").asString().equals(id))
                .findFirst()
                .orElseThrow();
    }

    JsonNode await(String id, Predicate<JsonNode> condition) {
        return eventually().until(() -> details(id), condition);
    }

    JsonNode awaitDone(String id) {
        return await(id, schedule -> schedule.get("status").asString().equals("DONE"));
    }

    JsonNode awaitOutcome(String id, String outcome) {
        return await(
                id, schedule -> schedule.at("/lastFire/outcome").asString("").equals(outcome));
    }

    List<Long> executions(String id) {
        return server.get("/schedules/" + id)
                .json()
                .get("jobExecutionIds")
                .valueStream()
                .map(JsonNode::asLong)
                .toList();
    }

    List<Long> awaitExecutions(String id, int least) {
        return eventually().until(() -> executions(id), ids -> ids.size() >= least);
    }

    @Override
    public void close() {
        made.forEach(id -> server.delete("/schedules/" + id));
    }
}
