package io.clusterboost.ignite.internal.members;

import io.clusterboost.ignite.ClusterProperties;
import io.clusterboost.ignite.internal.trust.ClusterSecret;
import io.clusterboost.ignite.internal.trust.RowTrust;
import io.clusterboost.jdbc.internal.nodes.NodeNames;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import javax.sql.DataSource;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

/** With a database, the node table gives discovery, trust and leases. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBean(DataSource.class)
public final class NodeTableConfiguration {

    @Bean
    @Lazy(false)
    @DependsOnDatabaseInitialization
    TableDirectory nodeLeases(
            ConfigurableListableBeanFactory beans,
            NodeNames names,
            ClusterProperties properties,
            ClusterSecret secret,
            ClusterEvents events) {
        RowTrust trust = new RowTrust(names.cluster(), secret, properties);
        return new TableDirectory(
                NodeRegistry.originFor("nodeLeases", beans), names, properties.lease(), trust, events);
    }

    /** For the other modules. It is closed with the bean that it belongs to. */
    @Bean(destroyMethod = "")
    NodeRegistry clusterNodeRegistry(TableDirectory registry) {
        return registry.nodes();
    }
}
