package io.clusterboost.admin.internal.dashboard;

import static io.clusterboost.admin.internal.dashboard.SampleCluster.is;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.http.HttpMethod;
import org.springframework.http.ResponseEntity;
import tools.jackson.databind.JsonNode;

/** Every question goes to a node that is not the job's manager. */
@ExtendWith(SampleCluster.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DashboardEndpointsIT {

    private final SampleCluster cluster;
    private final Client viewer;

    DashboardEndpointsIT(SampleCluster cluster) {
        this.cluster = cluster;
        this.viewer = cluster.viewer;
    }

    @Test
    void theTimelineShowsWhoTookOverFromAKilledNode() {
        JsonNode progress = viewer.get(cluster.survived.path("progress"));
        List<JsonNode> spans = progress.get("spans").valueStream().toList();

        assertThat(progress.get("fraction").asDouble()).isEqualTo(1);
        assertThat(progress.get("rows").asLong()).isEqualTo(SampleCluster.ORDERS);
        assertThat(spans.stream().mapToLong(span -> span.get("rows").asLong()).sum())
                .isEqualTo(SampleCluster.ORDERS);
        assertThat(progress.get("millisByPhase").propertyNames()).contains("read", "process", "write", "commit");
        assertThat(spans)
                .filteredOn(span -> is(span, "node", "node3") && is(span, "ended", "LOST"))
                .isNotEmpty()
                .allSatisfy(lost -> assertThat(spans)
                        .anyMatch(next -> is(next, "began", "TAKEOVER")
                                && !is(next, "node", "node3")
                                && next.get("partition").equals(lost.get("partition"))));
    }

    @Test
    void aRunningStepTellsItsPaceAndTakesNewLimits() {
        SampleCluster.Run run = cluster.startInvoices();
        JsonNode slow = viewer.await(
                run.path("progress"),
                progress -> progress.path("millisLeft").asLong(0) > 0
                        && progress.path("rowsPerSecond").asDouble(0) > 0);
        assertThat(slow.get("fraction").asDouble()).isStrictlyBetween(0.0, 1.0);
        assertThat(slow.at("/limits/rowsPerSecond").asDouble()).isEqualTo(600);

        viewer.post(run.path("limits"), "{\"rowsPerSecond\": 900, \"maxPartitions\": 1}");

        viewer.await(
                run.path("progress"),
                progress -> progress.at("/limits/rowsPerSecond").asDouble() == 900
                        && progress.get("spans")
                                        .valueStream()
                                        .filter(span -> is(span, "ended", "RUNNING"))
                                        .count()
                                == 1);
        cluster.finish(run);
        assertThat(viewer.send(HttpMethod.POST, run.path("limits"), "{}")
                        .getStatusCode()
                        .value())
                .isEqualTo(409);
    }

    @Test
    void rejectsAreListedAndDownloadedWithoutSecrets() {
        JsonNode last = viewer.get(cluster.survived.path("rejects?start=10&count=5"));
        ResponseEntity<String> file = viewer.send(HttpMethod.GET, cluster.survived.path("rejects.csv"), null);

        assertThat(last).hasSize(SampleCluster.REJECTS - 10);
        assertThat(last.at("/0/reason").asString()).endsWith("at login ******");
        assertThat(file.getHeaders().getContentDisposition().isAttachment()).isTrue();
        assertThat(file.getBody())
                .hasLineCount(1 + SampleCluster.REJECTS)
                .contains(";Customer 5000;", ";'=1+<b>1</b>;")
                .doesNotContain(SampleNode.PASSWORD);
    }

    @Test
    void aRejectHidesTheSecretOfAnEarlierExecution() {
        SampleCluster.Run first = cluster.startInvoices();
        viewer.post("/jobexecutions/" + first.execution() + "/stop", null);
        viewer.awaitStatus(first.execution(), "STOPPED");
        // The processor goes on quoting the first password.
        SampleCluster.Run second =
                cluster.launch("/jobexecutions/" + first.execution() + "/restart", "{\"db.password\": \"other\"}");
        cluster.finish(second);

        assertThat(viewer.get(second.path("rejects")).findValuesAsString("reason"))
                .hasSize(SampleCluster.REJECTS)
                .allMatch(reason -> reason.endsWith("at login ******"));
    }

    @Test
    void nodesTellTheirLoadAndOneLeads() {
        JsonNode nodes = viewer.await(
                        "/nodes",
                        found -> is(found.at("/nodes/2"), "state", "GONE")
                                && found.get("nodes")
                                        .valueStream()
                                        .anyMatch(node -> node.get("leader").asBoolean()))
                .get("nodes");

        assertThat(nodes.findValuesAsString("name")).containsExactly("node1", "node2", "node3");
        assertThat(nodes.findValuesAsString("local")).containsExactly("false", "true", "false");
        assertThat(nodes.findValuesAsString("leader")).containsOnlyOnce("true");
        assertThat(nodes.findValues("heapUsed")).hasSize(2).allMatch(bytes -> bytes.asLong() > 0);
    }

    @Test
    void aTaskPausedOnOneNodeIsPausedOnAll() {
        String task = "{\"task\": \"warehouse.reserve\"}";

        viewer.post("/tasks/pause", task);
        assertThat(cluster.manager.get("/tasks").findValuesAsString("paused"))
                .containsExactly("false", "false", "true");
        viewer.post("/tasks/resume", task);
        viewer.post("/scheduler/pause", null);
        assertThat(cluster.manager.get("/tasks").get("paused").asBoolean()).isTrue();
        viewer.post("/scheduler/resume", null);
        assertThat(cluster.manager.get("/tasks").findValuesAsString("paused")).containsOnly("false");
    }

    @Test
    void theAuditHasEachNodesRuns() {
        cluster.reserveStock();

        JsonNode runs = viewer.get("/audit?trackingId=order+47%2F11").get("runs");

        assertThat(runs.findValuesAsString("status")).containsExactly("SUCCEEDED", "SUCCEEDED", "FAILED", "FAILED");
        assertThat(runs.findValuesAsString("node")).containsOnly("node1", "node2");
        assertThat(viewer.get("/audit?trackingId=other").get("runs")).isEmpty();
    }

    @Test
    void withAllModulesButNoRoutineOrInboxEverythingElseIsServed() {
        JsonNode expected = Description.WHOLE.deepCopy();
        expected.get("paths").properties().removeIf(path -> path.getKey().matches("/(routines|inboxes).*"));

        assertThat(viewer.get("/openapi.json")).isEqualTo(expected);
    }
}
