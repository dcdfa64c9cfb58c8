package io.clusterboost.ignite;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;

/** Talks to the nodes of a {@link ProbeApplication}. */
final class Probes {

    /** Archived once, since the tests start it dozens of times and most of a start is loading classes. */
    static final Application APPLICATION =
            Application.of(ProbeApplication.class).archivedIn(Path.of("target/archive"), "--probe.exit");

    private Probes() {}

    static String ask(Node node, String command) {
        String number = UUID.randomUUID().toString();
        node.send(number + " " + command);
        return node.awaitOutput("#" + number + " (.*)\\.").group(1);
    }

    static void awaitAnswer(Node node, String command, String expected) {
        Awaitility.await()
                .atMost(TestNode.PATIENCE)
                .untilAsserted(() -> Assertions.assertThat(ask(node, command))
                        .as(node::output)
                        .isEqualTo(expected));
    }

    /** Until a call from each of these nodes reaches exactly these nodes. */
    static void awaitOneCluster(Node... nodes) {
        String names = Stream.of(nodes).map(Node::name).sorted().collect(Collectors.joining(","));
        Stream.of(nodes).forEach(node -> awaitAnswer(node, "names", names));
    }
}
