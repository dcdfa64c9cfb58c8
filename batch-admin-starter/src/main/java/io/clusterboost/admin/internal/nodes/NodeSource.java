package io.clusterboost.admin.internal.nodes;

import java.util.List;
import java.util.Map;

/** Where the nodes are known from. */
public interface NodeSource {

    /** All nodes. The participants are the election's, by their names there, with true for the leader. */
    List<Node> nodes(Map<String, Boolean> participants);
}
