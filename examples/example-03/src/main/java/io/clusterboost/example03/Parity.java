package io.clusterboost.example03;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterTask;
import org.springframework.stereotype.Component;

/** Answers 1 on the odd nodes and 0 on the even ones. */
@Component
record Parity(Cluster cluster) implements ClusterTask<String, Integer> {

    @Override
    public Integer run(String argument) {
        System.out.println("First step on node " + cluster.getNodeOrder() + ", with '" + argument + "'");
        return (int) (cluster.getNodeOrder() % 2);
    }
}
