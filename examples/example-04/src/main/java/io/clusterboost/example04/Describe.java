package io.clusterboost.example04;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterTask;
import org.springframework.stereotype.Component;

/** Says where it ran. */
@Component
record Describe(Cluster cluster) implements ClusterTask<Integer, String> {

    @Override
    public String run(Integer parity) {
        return "Node " + cluster.getNodeOrder() + " got through with " + parity;
    }
}
