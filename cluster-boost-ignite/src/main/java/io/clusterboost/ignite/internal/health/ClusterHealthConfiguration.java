package io.clusterboost.ignite.internal.health;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.jdbc.internal.boot.HealthReport;
import io.clusterboost.jdbc.internal.nodes.NodeNames;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Shows the {@link ClusterHealth} under Spring Boot 4. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HealthIndicator.class)
@ConditionalOnEnabledHealthIndicator("cluster")
public final class ClusterHealthConfiguration {

    @Bean
    @ConditionalOnMissingBean(name = "clusterHealthIndicator")
    HealthIndicator clusterHealthIndicator(NodeHealth standing, Cluster cluster, NodeNames names) {
        ClusterHealth source = new ClusterHealth(standing, cluster, names);
        return () -> {
            HealthReport report = source.get();
            return (report.up() ? Health.up() : Health.down())
                    .withDetails(report.details())
                    .build();
        };
    }
}
