package io.clusterboost.ignite.internal.health;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.jdbc.internal.nodes.NodeNames;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator {@code cluster}. It answers from memory. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HealthIndicator.class)
@ConditionalOnEnabledHealthIndicator("cluster")
public final class ClusterHealthConfiguration {

    @Bean
    @ConditionalOnMissingBean(name = "clusterHealthIndicator")
    HealthIndicator clusterHealthIndicator(NodeHealth standing, Cluster cluster, NodeNames names) {
        return () -> standing.problem()
                .map(problem -> Health.down().withDetail("problem", problem))
                .orElseGet(Health::up)
                .withDetail("cluster", names.cluster())
                .withDetail("node", names.node())
                .withDetail(
                        "nodes",
                        cluster.getNodes().stream().map(ClusterNode::name).toList())
                .build();
    }
}
