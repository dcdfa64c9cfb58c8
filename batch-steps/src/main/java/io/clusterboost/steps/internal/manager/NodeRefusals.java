package io.clusterboost.steps.internal.manager;

import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.internal.cluster.Outcome;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Remembers which nodes have refused a step, when to ask them again, and when to give up on all of them. */
public final class NodeRefusals {

    /** Stands for this node among the ids of its peers. */
    public static final String LOCAL = "";

    private static final Log log = LogFactory.getLog(ParallelStep.class);
    private static final Duration AFTER_STOP = Duration.ofMillis(500);
    private static final Duration AFTER_REFUSAL = Duration.ofSeconds(30);
    private static final Duration WAIT_FOR_A_NODE = Duration.ofSeconds(15);

    private record Refusal(String nodeName, Outcome.Refused refused) {}

    private final String stepName;
    private final Nodes nodes;
    private final Map<String, Long> askAgainAt = new HashMap<>();
    private final Map<String, Refusal> refusals = new LinkedHashMap<>();
    private long lastStaffed = System.nanoTime();
    private boolean reachChecked;

    public NodeRefusals(String stepName, Nodes nodes) {
        this.stepName = stepName;
        this.nodes = nodes;
    }

    public boolean mayAsk(String nodeId) {
        Long due = askAgainAt.get(nodeId);
        return due == null || System.nanoTime() - due >= 0;
    }

    public void ended(String nodeId, String nodeName, Outcome outcome) {
        Duration pause = AFTER_STOP;
        if (outcome instanceof Outcome.Refused refused) {
            pause = AFTER_REFUSAL;
            if (refusals.put(nodeId, new Refusal(nodeName, refused)) == null && !refused.byChoice()) {
                log.warn("Node %s gets no partitions of step '%s': %s".formatted(nodeName, stepName, refused.reason()));
            }
        } else {
            refusals.remove(nodeId);
            lastStaffed = System.nanoTime();
        }
        askAgainAt.put(nodeId, System.nanoTime() + pause.toNanos());
    }

    /** Warns once of peers that cannot be reached, and says why the step must fail if no node can work on it. */
    public Optional<String> check(boolean staffed) {
        if (!reachChecked) {
            reachChecked = true;
            List<String> unreachable = nodes.unreachable();
            if (!unreachable.isEmpty()) {
                log.warn("Step '%s' runs without these nodes, which cannot be reached or are still starting: %s"
                        .formatted(stepName, String.join(", ", unreachable)));
            }
        }
        if (staffed) {
            lastStaffed = System.nanoTime();
            return Optional.empty();
        }
        boolean allRefused =
                refusals.containsKey(LOCAL) && nodes.peers().stream().allMatch(peer -> refusals.containsKey(peer.id()));
        if (allRefused && (System.nanoTime() - lastStaffed > WAIT_FOR_A_NODE.toNanos() || !anotherMayCome())) {
            return Optional.of("No node can work on step '%s'. %s"
                    .formatted(
                            stepName,
                            refusals.values().stream()
                                    .map(each -> each.nodeName() + ": "
                                            + each.refused().reason())
                                    .collect(Collectors.joining("; "))));
        }
        return Optional.empty();
    }

    private boolean anotherMayCome() {
        return refusals.values().stream().anyMatch(each -> each.refused().byChoice())
                || !nodes.unreachable().isEmpty();
    }
}
