package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import tools.jackson.databind.JsonNode;

/**
 * Three processes of {@link SampleNode} on PostgreSQL, with a history: node1 has managed a run of {@code invoices}, in
 * which partitions split and node3 was killed. Node3 was managing another run, which has resumed and been stopped. Tests
 * look through node2.
 */
final class SampleCluster implements AutoCloseable {

    static final int ORDERS = 60_000;
    static final int REJECTS = 12;

    /** Gives all test classes the same cluster, and closes it after the last. */
    static final class Shared implements ParameterResolver {

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == SampleCluster.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(SampleCluster.class, type -> new SampleCluster());
        }
    }

    final Client manager;
    final Client viewer;
    final Run survived;
    final Run resumed;

    private final TestDatabase database = TestDatabase.postgres();
    private final Nodes nodes;

    record Run(long execution, long step) {

        String path(String rest) {
            return "/steps/" + step + "/" + rest;
        }
    }

    private SampleCluster() {
        nodes = Nodes.of(SampleNode.on(database, ORDERS, REJECTS)
                        .withArguments(
                                "--batch.slots=2",
                                "--sample.row-nanos=100000",
                                "--batch.jobs.invoices.rows-per-second=600",
                                "--cluster.expected-nodes=3",
                                "--cluster.failure-timeout=10s"))
                .keepingLogsIn(Path.of("target/runs/dashboard"));
        List<Node> started = nodes.start(3);
        List<Client> clients = started.stream().map(SampleNode::clientOf).toList();
        manager = clients.get(0);
        viewer = clients.get(1);

        survived = startInvoices();
        awaitSpan(
                survived, span -> is(span, "node", "node3") && span.get("rows").asLong() > 0);
        awaitSpan(survived, span -> is(span, "began", "SPLIT"));
        Run orphaned = launch(clients.get(2), "/jobs/invoices/start", "{\"month\": \"2026-12\"}");
        awaitSpan(orphaned, span -> is(span, "node", "node3") && is(span, "ended", "RUNNING"));
        awaitSpan(orphaned, span -> !is(span, "node", "node3") && is(span, "ended", "RUNNING"));
        started.get(2).kill();
        viewer.post(survived.path("limits"), "{\"rowsPerSecond\": 20000}");
        viewer.awaitStatus(survived.execution(), "COMPLETED");

        String latest = "/items/0/executionId";
        resumed = underWay(viewer.await("/executions", list -> list.at(latest).asLong() > orphaned.execution())
                .at(latest)
                .asLong());
        awaitSpan(resumed, span -> is(span, "began", "RESUMED"));
        viewer.post("/jobexecutions/" + resumed.execution() + "/stop", null);
        viewer.awaitStatus(resumed.execution(), "STOPPED");
    }

    /** It is slow enough to outlast any test, until its limits are lifted. */
    Run startInvoices() {
        return launch(
                "/jobs/invoices/start",
                "{\"month\": \"2027-01\", \"db.password\": \"%s\"}".formatted(SampleNode.PASSWORD));
    }

    /** Returns once the step is under way. */
    Run launch(String path, String parameters) {
        return launch(manager, path, parameters);
    }

    private Run launch(Client node, String path, String parameters) {
        return underWay(node.post(path, parameters).get("executionId").asLong());
    }

    private Run underWay(long execution) {
        JsonNode detail = viewer.await(
                "/executions/" + execution, found -> !found.get("steps").isEmpty());
        Run run = new Run(execution, detail.at("/steps/0/stepExecutionId").asLong());
        awaitSpan(run, span -> is(span, "ended", "RUNNING"));
        return run;
    }

    void finish(Run run) {
        viewer.post(run.path("limits"), "{}");
        viewer.awaitStatus(run.execution(), "COMPLETED");
    }

    /** Leaves an audit trail, once. */
    void reserveStock() {
        if (viewer.get("/tasks").at("/tasks/1/lastFire").isNull()) {
            viewer.post("/tasks/run", "{\"task\": \"warehouse.reserve\"}");
        }
        viewer.await("/tasks", tasks -> is(tasks.at("/tasks/1/lastFire"), "outcome", "FAILED"));
    }

    static boolean is(JsonNode object, String field, String value) {
        return object.path(field).asString("").equals(value);
    }

    private void awaitSpan(Run run, Predicate<JsonNode> wanted) {
        viewer.await(
                run.path("progress"),
                progress -> progress.get("spans").valueStream().anyMatch(wanted));
    }

    @Override
    public void close() {
        nodes.close();
        database.close();
    }
}
