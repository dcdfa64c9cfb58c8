package io.clusterboost.batch.internal.table;

import io.clusterboost.batch.BatchClusterAutoConfiguration;
import io.clusterboost.batch.internal.work.CrewHost;
import io.clusterboost.batch.internal.work.StockHost;
import io.clusterboost.batch.internal.work.Transport;
import io.clusterboost.jdbc.internal.connections.LeaseDataSource;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.micrometer.observation.ObservationRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.util.function.SingletonSupplier;

/** Hands out work through the database, unless another starter has brought a transport. */
@AutoConfiguration(
        after = BatchClusterAutoConfiguration.class,
        afterName = "io.clusterboost.batch.IgniteTransportAutoConfiguration")
@ConditionalOnBean(BatchClusterAutoConfiguration.class)
@ConditionalOnMissingBean(Transport.class)
final class TableTransportAutoConfiguration {

    @Bean
    @DependsOnDatabaseInitialization
    WorkExchange batchWorkExchange(
            NodeRegistry registry,
            CrewHost crews,
            StockHost partitions,
            ObjectProvider<ObservationRegistry> observations,
            ApplicationContext context) {
        WorkTable.SCHEMA.ensureUsable(LeaseDataSource.origin(context).orElseThrow());
        Traces traces = new Traces(
                SingletonSupplier.of(() -> observations.getIfUnique(() -> ObservationRegistry.NOOP))::obtain);
        return new WorkExchange(registry, new Host.Steps(crews, partitions), traces, context);
    }

    @Bean
    Transport batchTableTransport(WorkExchange exchange) {
        return exchange.outbox();
    }
}
