package io.clusterboost.batch;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.NodeLeases;
import io.clusterboost.steps.Slots;
import io.clusterboost.steps.StepProperties;
import io.clusterboost.steps.Turns;
import io.clusterboost.steps.spi.JobCatalog;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Spreads parallel steps over the cluster, and finishes the jobs of nodes that are lost. */
@AutoConfiguration
@ConditionalOnBooleanProperty(
        name = {"batch.cluster.enabled", "batch.steps.enabled", "cluster.enabled"},
        matchIfMissing = true)
@EnableConfigurationProperties(ClusterBatchProperties.class)
@Import(OwnershipConfiguration.class)
public final class BatchClusterAutoConfiguration {

    @Bean
    static StartUpLaunchCheck batchStartUpLaunchCheck(Environment environment) {
        return new StartUpLaunchCheck(environment);
    }

    @Bean
    JobCatalog batchCatalog(ListableBeanFactory beans) {
        return new JobCatalog(beans);
    }

    @Bean
    Admission batchAdmission(ClusterBatchProperties properties, StepProperties steps, Environment environment) {
        return new Admission(properties, steps, environment.getProperty("spring.application.version"));
    }

    @Bean
    ClusterNodes batchClusterNodes(Cluster cluster, NodeLeases leases, Admission admission) {
        return new ClusterNodes(cluster, leases, admission);
    }

    @Bean
    DirectiveTask batchDirectiveTask() {
        return new DirectiveTask();
    }

    @Bean
    CrewTask batchCrewTask(
            JobRepository repository, JobCatalog catalog, Admission admission, DirectiveTask directives, Turns turns) {
        return new CrewTask(repository, catalog, admission, directives, turns.count());
    }

    @Bean
    StockPartitions batchStockPartitions(
            JobRepository repository, JobCatalog catalog, Admission admission, Ownership ownership, Slots slots) {
        return new StockPartitions(repository, catalog, admission, ownership, slots);
    }

    @Bean
    StockPartitions.Control batchStockPartitionControl(StockPartitions partitions) {
        return new StockPartitions.Control(partitions);
    }

    @Bean
    PartitionHandlers partitionHandlers(
            Cluster cluster,
            ClusterNodes nodes,
            StockPartitions local,
            Ownership ownership,
            Admission admission,
            JobRepository repository,
            Turns turns) {
        return new PartitionHandlers(
                new StockDispatch.Services(cluster, nodes, local, ownership, admission, repository, turns));
    }
}
