package io.clusterboost.batch;

import io.clusterboost.batch.internal.work.CrewHost;
import io.clusterboost.batch.internal.work.StockHost;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterAutoConfiguration;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Bean;

/** Hands out work through Ignite. */
@AutoConfiguration(after = {BatchClusterAutoConfiguration.class, ClusterAutoConfiguration.class})
@ConditionalOnBean({BatchClusterAutoConfiguration.class, Cluster.class})
final class IgniteTransportAutoConfiguration {

    @Bean
    IgniteTransport batchIgniteTransport(Cluster cluster, NodeRegistry registry) {
        return new IgniteTransport(cluster, registry);
    }

    @Bean
    CrewTask batchCrewTask(CrewHost host) {
        return new CrewTask(host);
    }

    @Bean
    DirectiveTask batchDirectiveTask(CrewHost host) {
        return new DirectiveTask(host);
    }

    @Bean
    StockPartitions batchStockPartitions(StockHost host) {
        return new StockPartitions(host);
    }

    @Bean
    StockPartitions.Control batchStockPartitionControl(StockHost host) {
        return new StockPartitions.Control(host);
    }
}
