package io.clusterboost.example02;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterTask;
import org.springframework.stereotype.Component;

/** Prints its argument, and answers with this node's place in the order of joining. */
@Component
record Greet(Cluster cluster) implements ClusterTask<String, Long> {

    @Override
    public Long run(String greeting) {
        System.out.println(greeting + " on node " + cluster.getNodeOrder());
        return cluster.getNodeOrder();
    }
}
