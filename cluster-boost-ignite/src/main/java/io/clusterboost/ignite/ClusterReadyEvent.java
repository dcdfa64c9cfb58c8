package io.clusterboost.ignite;

import org.springframework.context.ApplicationEvent;

/** Published once on every node, when the expected nodes have fully started their contexts. */
public final class ClusterReadyEvent extends ApplicationEvent {

    private static final long serialVersionUID = 1L;

    public ClusterReadyEvent(Object source) {
        super(source);
    }
}
