package io.clusterboost.batch.internal.table;

import io.clusterboost.jdbc.internal.nodes.NodeNames;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives this node a lease, and shows how it stands. Where {@code cluster-boost-ignite} is present, that does both. */
@AutoConfiguration(
        after = TableTransportAutoConfiguration.class,
        afterName = "io.clusterboost.ignite.ClusterAutoConfiguration")
@ConditionalOnBean(WorkExchange.class)
@ConditionalOnMissingBean(NodeRegistry.class)
@EnableConfigurationProperties(NodeProperties.class)
final class LeaseAutoConfiguration {

    @Bean
    @DependsOnDatabaseInitialization
    NodeRegistry clusterNodeRegistry(
            NodeProperties properties, ConfigurableListableBeanFactory beans, ApplicationContext context) {
        return new NodeRegistry(
                NodeRegistry.originFor("clusterNodeRegistry", beans),
                NodeNames.of(properties.name(), properties.nodeName(), context),
                properties.lease(),
                NodeRegistry.NO_CERTIFICATE);
    }

    @Bean
    Attendance clusterAttendance(
            WorkExchange exchange, NodeRegistry registry, NodeProperties properties, ApplicationContext context) {
        return new Attendance(exchange, registry, properties, context);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    @ConditionalOnEnabledHealthIndicator("cluster")
    static class WithHealth {

        @Bean
        @ConditionalOnMissingBean(name = "clusterHealthIndicator")
        HealthIndicator clusterHealthIndicator(Attendance attendance, NodeRegistry registry) {
            return () -> attendance
                    .problem()
                    .map(problem -> Health.down().withDetail("problem", problem))
                    .orElseGet(Health::up)
                    .withDetail("cluster", registry.names().cluster())
                    .withDetail("node", registry.names().node())
                    .withDetail("nodes", attendance.nodes())
                    .build();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    static class WithMeters {

        /** Binds lazily: a meter registry is made early, and the data source may be waiting for it. */
        @Bean
        MeterBinder clusterAttendanceMeters(ObjectProvider<Attendance> attendance) {
            return registry -> {
                Gauge.builder(
                                "cluster.nodes",
                                () -> attendance.getObject().nodes().size())
                        .description("Nodes that can take work")
                        .register(registry);
                Gauge.builder(
                                "cluster.member",
                                () -> attendance.getObject().problem().isEmpty() ? 1 : 0)
                        .description("1 while this node is in the cluster")
                        .register(registry);
            };
        }
    }
}
