package io.clusterboost.batch;

import io.clusterboost.batch.internal.work.CrewHost;
import io.clusterboost.batch.internal.work.StockHost;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterAutoConfiguration;
import io.clusterboost.ignite.internal.serialization.Codec;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Bean;

/** Hands out work through Ignite. */
@AutoConfiguration(after = {BatchClusterAutoConfiguration.class, ClusterAutoConfiguration.class})
@ConditionalOnBean({BatchClusterAutoConfiguration.class, Cluster.class})
public final class IgniteTransportAutoConfiguration {

    IgniteTransportAutoConfiguration() {}

    @Bean
    IgniteTransport batchIgniteTransport(Cluster cluster, NodeRegistry registry, Codec codec) {
        return new IgniteTransport(cluster, registry, codec);
    }

    @Bean
    CrewTask batchCrewTask(CrewHost host, Codec codec) {
        return new CrewTask(host, codec);
    }

    @Bean
    DirectiveTask batchDirectiveTask(CrewHost host) {
        return new DirectiveTask(host);
    }

    @Bean
    StockPartitions batchStockPartitions(StockHost host, Codec codec) {
        return new StockPartitions(host, codec);
    }

    @Bean
    StockPartitions.Control batchStockPartitionControl(StockHost host) {
        return new StockPartitions.Control(host);
    }
}
