package io.clusterboost.admin.internal.nodes;

import io.clusterboost.admin.dashboard.LoadMeter;
import io.clusterboost.admin.dashboard.NodeProbe;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.scheduler.LeaderElection;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/** Lets a node of a cluster tell its load to the others, also where it serves no dashboard itself. */
@AutoConfiguration(afterName = "io.clusterboost.ignite.ClusterAutoConfiguration")
@ConditionalOnClass(Cluster.class)
@ConditionalOnBean(type = "io.clusterboost.ignite.Cluster")
@ConditionalOnBooleanProperty(name = "batch.admin.enabled", matchIfMissing = true)
public final class ClusterNodesAutoConfiguration {

    ClusterNodesAutoConfiguration() {}

    @Bean
    NodeProbe batchAdminNodeProbe(ObjectProvider<LeaderElection> election) {
        return new NodeProbe(election, new LoadMeter());
    }

    @Bean
    NodeSource batchAdminClusterNodes(Cluster cluster, ObjectProvider<NodeRegistry> registry) {
        return new ClusterNodes(cluster, registry.getIfAvailable());
    }
}
