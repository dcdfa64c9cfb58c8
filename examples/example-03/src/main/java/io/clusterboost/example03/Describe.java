package io.clusterboost.example03;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterTask;
import org.springframework.stereotype.Component;

/** Says what it was given, and where. */
@Component
record Describe(Cluster cluster) implements ClusterTask<Integer, String> {

    @Override
    public String run(Integer parity) {
        return "Argument: " + parity + ", node order: " + cluster.getNodeOrder();
    }
}
