package io.clusterboost.scheduler.internal.store;

import java.util.UUID;

/** One life of a node. A node that restarts under its old name must not make its dead runs look alive. */
public record NodeId(String value) {

    public static NodeId fresh(String name) {
        return new NodeId(name + '#' + UUID.randomUUID().toString().substring(0, 8));
    }

    public String name() {
        int end = value.lastIndexOf('#');
        return end < 0 ? value : value.substring(0, end);
    }
}
