package io.clusterboost.admin.dashboard;

import java.util.List;
import java.util.Map;

/** Where the nodes are known from. */
interface NodeSource {

    /** @param participants the election's nodes by their names there, with true for the leader */
    List<Node> nodes(Map<String, Boolean> participants);
}
