package io.clusterboost.ignite;

/** A call has no answer from a node, because that node or the caller left the cluster. The work may have run. */
public final class NodeLeftException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final String nodeId;

    public NodeLeftException(String nodeId) {
        super("Node " + nodeId + " is no longer in the cluster");
        this.nodeId = nodeId;
    }

    public String getNodeId() {
        return nodeId;
    }
}
