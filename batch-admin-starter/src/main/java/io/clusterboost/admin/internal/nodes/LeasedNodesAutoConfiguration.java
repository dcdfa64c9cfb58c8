package io.clusterboost.admin.internal.nodes;

import io.clusterboost.admin.dashboard.LoadMeter;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.scheduler.LeaderElection;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** Lets a node of a cluster without Ignite tell its load to the others, also where it serves no dashboard itself. */
@AutoConfiguration(
        after = ClusterNodesAutoConfiguration.class,
        afterName = "io.clusterboost.batch.internal.table.LeaseAutoConfiguration")
@ConditionalOnBean(NodeRegistry.class)
@ConditionalOnMissingBean(NodeSource.class)
@ConditionalOnBooleanProperty(name = "batch.admin.enabled", matchIfMissing = true)
final class LeasedNodesAutoConfiguration {

    @Bean
    @Lazy(false)
    NodeSource batchAdminLeasedNodes(NodeRegistry registry, ObjectProvider<LeaderElection> election) {
        LeasedNodes nodes = new LeasedNodes(registry);
        nodes.publish(new LoadMeter(), election.getIfUnique());
        return nodes;
    }
}
