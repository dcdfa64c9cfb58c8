package io.clusterboost.ignite;

import static io.clusterboost.ignite.Probes.ask;
import static io.clusterboost.ignite.Probes.awaitAnswer;
import static io.clusterboost.ignite.Probes.awaitOneCluster;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Three processes with default settings that share a database. */
class FaultsIT {

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @AutoClose
    private final Nodes nodes =
            Nodes.of(Probes.APPLICATION.withDatabase(database)).cuttable().keepingLogsIn(Path.of("target/node-logs"));

    private Node a;
    private Node b;
    private Node c;

    @BeforeEach
    void startTogether() {
        List<Node> started = nodes.start(3, "--cluster.expected-nodes=3");
        started.forEach(node -> node.awaitOutput("(?m)^ready"));
        a = started.get(0);
        b = started.get(1);
        c = started.get(2);
        assertThat(started)
                .filteredOn(node -> ask(node, "first").equals("true"))
                .hasSize(1);
        assertThat(ask(a, "put 0 100")).isEqualTo("done");
    }

    @Test
    void aFrozenNodeAndACutOneBothRejoin() {
        String frozenId = ask(a, "id");
        a.freeze();
        awaitOneCluster(b, c);
        b.awaitOutput("NodeDeclaredDeadEvent.*" + frozenId);
        a.thaw();
        a.awaitOutput("ClusterRejoinedEvent");
        awaitOneCluster(a, b, c);
        assertThat(ask(a, "id")).isNotEqualTo(frozenId);
        assertThat(ask(a, "count")).isEqualTo("100");

        String cutId = ask(b, "id");
        b.cut();
        awaitOneCluster(a, c);
        awaitOneCluster(b);
        assertThat(ask(b, "count")).isEqualTo("DataLostException");
        awaitAnswer(b, "health", "DOWN");
        awaitAnswer(a, "health", "UP");
        assertThat(ask(a, "put 100 150")).isEqualTo("done");
        b.repair();
        awaitOneCluster(a, b, c);
        b.awaitOutput("ERROR.*lost");
        assertThat(ask(b, "id")).isEqualTo(cutId);
        assertThat(ask(b, "count")).isEqualTo("150");
        assertThat(c.output()).doesNotContain("ClusterRejoinedEvent");
        awaitAnswer(b, "health", "UP");

        // Left to itself, Ignite would halt the JVM for this.
        ask(c, "crash");
        c.awaitOutput("ClusterRejoinedEvent.*as asked");
        awaitOneCluster(a, b, c);
        assertThat(ask(c, "count")).isEqualTo("150");
    }

    @Test
    void entriesSurviveEachKillInTurnAndARealLossIsAnError() {
        List<Node> alive = new ArrayList<>(List.of(a, b, c));
        for (Node victim : List.of(a, b)) {
            Path directory = Path.of(ask(victim, "directory"));
            Node writer = alive.get(1);
            awaitOneCluster(alive.toArray(Node[]::new));
            writer.send("w write");
            writer.awaitOutput("(?m)^writing");
            victim.kill();
            alive.remove(victim);
            assertThat(writer.awaitOutput("#w (.*)\\.").group(1))
                    .as("acknowledged entries that are gone")
                    .isEqualTo("0");
            String count = ask(c, "count");
            Node replacement = nodes.start("--cluster.expected-nodes=3");
            replacement.awaitOutput("(?m)^ready");
            alive.add(replacement);
            assertThat(ask(replacement, "count")).isEqualTo(count);
            assertThat(directory).doesNotExist();
        }
        Node last = alive.remove(2);
        int all = Integer.parseInt(ask(last, "count"));
        alive.forEach(Node::freeze);
        alive.forEach(Node::kill);
        last.awaitOutput("DataLostEvent");
        assertThat(ask(last, "count")).isEqualTo("DataLostException");
        assertThat(ask(last, "first")).isEqualTo("true");
        assertThat(ask(last, "accept")).isEqualTo("done");
        assertThat(Integer.parseInt(ask(last, "count"))).isBetween(1, all - 1);

        last.send("return");
        assertThat(last.awaitExit()).isZero();
    }
}
