package io.clusterboost.example04;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterTask;
import org.springframework.stereotype.Component;

/** Answers 1 on the odd nodes and 0 on the even ones. */
@Component
record Parity(Cluster cluster) implements ClusterTask<String, Integer> {

    @Override
    public Integer run(String argument) {
        return (int) (cluster.getNodeOrder() % 2);
    }
}
