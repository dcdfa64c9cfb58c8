package io.clusterboost.ignite;

import org.jspecify.annotations.Nullable;

/** What a chain has produced on one node. The result may be null. */
public record ChainResult<R extends @Nullable Object>(String nodeId, R result) {

    public String getNodeId() {
        return nodeId;
    }

    public R getResult() {
        return result;
    }
}
