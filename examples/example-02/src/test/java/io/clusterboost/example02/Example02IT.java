package io.clusterboost.example02;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class Example02IT {

    @AutoClose
    private final Nodes nodes = Nodes.of(Application.of(Path.of("target/example-02.jar")));

    @Test
    void runsAlone() {
        assertThat(outputOf(nodes.start(1))).contains("Hello on node 1", "Answers: [1]");
    }

    @Test
    void showsBothNodesWhenStartedTwice() {
        String output = outputOf(nodes.start(2, "--cluster.expected-nodes=2"));

        assertThat(output).contains("Hello on node 1", "Hello on node 2", "Answers: [1, 2]");
    }

    private static String outputOf(List<Node> started) {
        started.forEach(node -> assertThat(node.awaitExit()).as(node::output).isZero());
        return started.stream().map(Node::output).collect(Collectors.joining());
    }
}
