package io.clusterboost.batch.internal.work;

import io.clusterboost.batch.BatchClusterAutoConfiguration;
import io.clusterboost.batch.ClusterBatchProperties;
import io.clusterboost.batch.PartitionHandlers;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.steps.StepProperties;
import io.clusterboost.steps.internal.crew.Slots;
import io.clusterboost.steps.internal.crew.Turns;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.util.Assert;

/** Wires both ends of handing out work. A starter adds the {@link Transport} between them. */
@AutoConfiguration(after = BatchClusterAutoConfiguration.class)
@ConditionalOnBean(BatchClusterAutoConfiguration.class)
final class WorkAutoConfiguration {

    @Bean
    Admission batchAdmission(ClusterBatchProperties properties, StepProperties steps, Environment environment) {
        return new Admission(properties, steps, environment.getProperty("spring.application.version"));
    }

    @Bean
    ClusterNodes batchClusterNodes(Transport transport, NodeRegistry registry, Admission admission) {
        return new ClusterNodes(transport, registry, admission);
    }

    @Bean
    CrewHost batchCrewHost(JobRepository repository, JobCatalog catalog, Admission admission, Turns turns) {
        return new CrewHost(repository, catalog, admission, turns.count());
    }

    @Bean
    StockHost batchStockHost(
            JobRepository repository, JobCatalog catalog, Admission admission, Ownership ownership, Slots slots) {
        return new StockHost(repository, catalog, admission, ownership, slots);
    }

    @Bean
    PartitionHandlers partitionHandlers(
            ClusterNodes nodes,
            StockHost local,
            Ownership ownership,
            Admission admission,
            JobRepository repository,
            Turns turns) {
        StockDispatch.Services services =
                new StockDispatch.Services(nodes, local, ownership, admission, repository, turns);
        return (workerStep, gridSize) -> {
            Assert.hasText(workerStep, "The worker step needs a name");
            Assert.isTrue(gridSize > 0, "The grid size must be at least 1");
            return (splitter, manager) ->
                    new StockDispatch(services, workerStep, manager).run(splitter.split(manager, gridSize));
        };
    }
}
