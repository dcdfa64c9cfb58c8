package io.clusterboost.ignite;

import io.clusterboost.jdbc.LeaseDataSource;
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
final class NodeTableConfiguration {

    @Bean
    @Lazy(false)
    @DependsOnDatabaseInitialization
    TableRegistry nodeLeases(
            ConfigurableListableBeanFactory beans,
            NodeNames names,
            ClusterProperties properties,
            ClusterEvents events) {
        // Found by hand, so Spring must be told to close them after this bean.
        for (String dataSource : beans.getBeanNamesForType(DataSource.class)) {
            beans.registerDependentBean(dataSource, "nodeLeases");
        }
        return new TableRegistry(LeaseDataSource.origin(beans).orElseThrow(), names, properties.lease(), events);
    }
}
