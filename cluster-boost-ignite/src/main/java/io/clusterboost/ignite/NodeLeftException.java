package io.clusterboost.ignite;

import org.jspecify.annotations.Nullable;

/** A call has no answer from a node, because that node or the caller left the cluster. The work may have run. */
public final class NodeLeftException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final String nodeId;

    public NodeLeftException(String nodeId) {
        this(nodeId, null);
    }

    NodeLeftException(String nodeId, @Nullable Throwable cause) {
        super("Node " + nodeId + " is not in the cluster", cause);
        this.nodeId = nodeId;
    }

    public String getNodeId() {
        return nodeId;
    }
}
