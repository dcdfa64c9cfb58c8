package io.clusterboost.admin.internal.nodes;

import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.scheduler.LeaderElection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;

/** Lists the application's nodes with their load, and names the leader. */
@AdminController
public record NodesController(NodeSource source, @Nullable LeaderElection election) {

    /** @param leader its name in the election */
    record Nodes(@Nullable String leader, List<Node> nodes) {}

    @GetMapping("/nodes")
    Nodes nodes() {
        Map<String, Boolean> participants = election == null ? Map.of() : election.getParticipants();
        String leader = participants.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
        return new Nodes(leader, source.nodes(participants));
    }
}
