package io.clusterboost.example01;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class Example01IT {

    @AutoClose
    private final Nodes nodes = Nodes.of(Application.of(Path.of("target/example-01.jar")));

    @Test
    void runsAlone() {
        assertThat(outputOf(nodes.start(1)))
                .contains("In the cluster: {", "Key[id=100]=Note[text=0]", "Key[id=101]=Note[text=1]");
    }

    @Test
    void showsBothNodesWhenStartedTwice() {
        String output = outputOf(nodes.start(2, "--cluster.expected-nodes=2"));

        assertThat(output).containsPattern("In the cluster: .*id=101").containsPattern("In the cluster: .*id=201");
        assertThat(output.lines()
                        .filter(line -> line.startsWith("On this node"))
                        .mapToLong(line ->
                                Pattern.compile("Key").matcher(line).results().count()))
                .hasSize(2)
                .satisfies(shares -> assertThat(shares.get(0) + shares.get(1)).isEqualTo(4));
    }

    private static String outputOf(List<Node> started) {
        started.forEach(node -> assertThat(node.awaitExit()).as(node::output).isZero());
        return started.stream().map(Node::output).collect(Collectors.joining());
    }
}
