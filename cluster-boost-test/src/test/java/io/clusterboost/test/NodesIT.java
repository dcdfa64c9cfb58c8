package io.clusterboost.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.internal.process.Wait;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodesIT {

    private static final String READY = "^node\\d+ at (.+)\\.$";

    private final Application echo = Application.of(EchoNode.class);

    @AutoClose
    private final Nodes nodes = Nodes.of(echo);

    @Test
    void aTerminatedNodeShutsDownAndAKilledOneCannot(@TempDir Path logs) {
        List<Node> two = nodes.keepingLogsIn(logs).start(2);
        two.forEach(node -> node.awaitOutput(READY));
        two.get(0).terminate();
        two.get(1).kill();

        assertThat(two).extracting(Node::awaitExit).containsExactly(143, 137);
        assertThat(nodes.alive()).isEmpty();
        nodes.close();
        assertThat(logs.resolve("node1.log")).content().contains("shutting down");
        assertThat(logs.resolve("node2.log")).content().contains("node2").doesNotContain("shutting down");
    }

    @Test
    void aFrozenNodeAnswersOnlyOnceThawed() {
        Node node = nodes.start();
        node.awaitOutput(READY);
        node.freeze();
        node.send("hello");
        await().during(Duration.ofMillis(300)).until(() -> !node.output().contains("hello"));
        node.thaw();
        assertThat(node.awaitOutput("hello (\\w+)").group(1)).isEqualTo("heard");
    }

    @Test
    void aCutSilencesOneNodeBothWaysAndLeavesTheOthers() {
        List<Node> three = nodes.cuttable().start(3);
        Node cut = three.get(0);
        cut.cut();
        assertThat(call("out", cut, three.get(1))).isEqualTo("silent");
        assertThat(call("in", three.get(1), cut)).isEqualTo("silent");
        assertThat(call("others", three.get(1), three.get(2))).isEqualTo("answered");
        cut.repair();
        assertThat(call("repaired", cut, three.get(1))).isEqualTo("answered");
    }

    private static String call(String label, Node from, Node to) {
        from.send(label + " " + to.awaitOutput(READY).group(1));
        return from.awaitOutput("^" + label + " (\\w+)").group(1);
    }

    @Test
    void waitingForANodeThatEndedFailsWithItsOutput() {
        assertThatThrownBy(() -> nodes.start("--exit=3").awaitOutput(READY))
                .hasMessageContainingAll("node1 ended with 3", "leaving early");
    }

    @Test
    void anArchivedApplicationLoadsItsClassesFromTheArchive(@TempDir Path folder) {
        Node node = nodes.start(echo.archivedIn(folder, "--exit=0").withJvmOptions("-Xlog:class+load"));
        assertThat(node.awaitOutput("EchoNode source: (.+)\\n").group(1)).startsWith("shared objects file");
    }

    @Test
    void nothingOutlivesAKilledJvm() {
        Node parent = nodes.start(Application.of(Orphaner.class)
                .withJvmOptions("-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir")));
        MatchResult left = parent.awaitOutput("left (\\d+) (\\d+) (.+)\\.$");
        parent.kill();

        await().atMost(Wait.LIMIT).untilAsserted(() -> {
            // A process that nobody has reaped yet is listed, but has no command.
            assertThat(ProcessHandle.of(Long.parseLong(left.group(1)))
                            .flatMap(process -> process.info().command()))
                    .isEmpty();
            assertThatThrownBy(
                            () -> new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(left.group(2))).close())
                    .isInstanceOf(ConnectException.class);
            assertThat(Path.of(left.group(3)).getParent()).doesNotExist();
        });
    }
}
