package io.clusterboost.steps.internal.manager;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.internal.cluster.Outcome;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class NodeRefusalsTest {

    private record Seen(String localName, List<Peer> peers, List<String> unreachable) implements Nodes {}

    @Test
    void theStepFailsWithEveryReasonOnceAllNodesAreUnable() {
        NodeRefusals roster = new NodeRefusals("load", new Seen("a", List.of(new Nodes.Peer("id", "b")), List.of()));
        roster.ended(NodeRefusals.LOCAL, "a", new Outcome.Refused("no file", false));
        assertThat(roster.check(false)).isEmpty();

        roster.ended("id", "b", new Outcome.Refused("no step", false));

        assertThat(roster.mayAsk("id")).isFalse();
        assertThat(roster.check(false)).contains("No node can work on step 'load'. a: no file; b: no step");
    }

    @Test
    void unreachablePeersAreNamedOnce(CapturedOutput output) {
        NodeRefusals roster = new NodeRefusals("load", new Seen("a", List.of(), List.of("b", "c")));

        roster.check(true);
        roster.check(true);

        assertThat(output).containsOnlyOnce("cannot be reached or are still starting: b, c");
    }
}
