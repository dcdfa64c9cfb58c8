package io.clusterboost.failover;

import io.clusterboost.test.Node;
import java.util.UUID;

/** A command sent to a node's console. */
public record Request(Node node, String id) {

    public static Request send(Node node, String command) {
        Request request = new Request(node, UUID.randomUUID().toString());
        node.send(request.id + " " + command);
        return request;
    }

    public String reply() {
        return node.awaitOutput("^reply " + id + " (.*)\\n").group(1);
    }

    boolean isAnswered() {
        return node.output().contains("reply " + id);
    }
}
