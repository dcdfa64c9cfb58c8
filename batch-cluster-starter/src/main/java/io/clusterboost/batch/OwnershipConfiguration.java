package io.clusterboost.batch;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.NodeLeases;
import io.clusterboost.steps.StepProperties;
import io.clusterboost.steps.spi.JobCatalog;
import io.clusterboost.steps.spi.RepositoryAccess;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Wires the owning, stopping and recovering of jobs. */
@Configuration(proxyBeanMethods = false)
class OwnershipConfiguration {

    @Bean
    static GuardInstaller batchGuardInstaller(BeanFactory beans) {
        return new GuardInstaller(beans);
    }

    @Bean
    RepositoryAccess batchRepositoryAccess(JobRepository repository, RepositoryAccess.Finder finder) {
        return finder.accessTo(repository);
    }

    @Bean
    @DependsOnDatabaseInitialization
    Ownership batchOwnership(RepositoryAccess access, NodeLeases leases) {
        return new Ownership(new OwnerStore(access.dataSource(), leases.clusterName()), leases, access.patience());
    }

    @Bean
    JobOwners batchJobOwners(Ownership ownership) {
        return new JobOwners(ownership.store());
    }

    @Bean
    Resumptions batchResumptions() {
        return new Resumptions();
    }

    @Bean
    Stops batchStops(RepositoryAccess access, Ownership ownership, JobCatalog catalog) {
        return new Stops(access, ownership.store(), catalog);
    }

    @Bean
    Recovery batchRecovery(
            Ownership ownership,
            RepositoryAccess access,
            JobCatalog catalog,
            ClusterBatchProperties properties,
            StepProperties steps,
            Resumptions resumptions,
            ObjectProvider<JobOperator> operators,
            ApplicationContext context) {
        Resumer resumer = new Resumer(
                ownership,
                resumptions,
                () -> operators.getIfUnique(
                        () -> operators.orderedStream().findFirst().orElseThrow()),
                context);
        return new Recovery(ownership, access, catalog, new ResumePolicy(properties, steps), resumer);
    }

    @Bean
    RepositoryGuard batchRepositoryGuard(Ownership ownership, RepositoryAccess access, Resumptions resumptions) {
        return new RepositoryGuard(ownership, access, resumptions);
    }

    @Bean
    OperatorGuard batchOperatorGuard(
            RepositoryAccess access,
            Ownership ownership,
            NodeLeases leases,
            Recovery recovery,
            Stops stops,
            Resumptions resumptions) {
        return new OperatorGuard(
                access, ownership, new LaunchGate(ownership, recovery, access, leases.duration()), stops, resumptions);
    }

    @Bean
    Adoption batchAdoption(ClusterBatchProperties properties, ApplicationContext context) {
        return new Adoption(properties.adopt(), context);
    }

    @Bean
    JobWatch batchJobWatch(
            Ownership ownership, Recovery recovery, Stops stops, Adoption adoption, StepProperties settings) {
        return new JobWatch(ownership, recovery, stops, adoption, settings);
    }

    @Bean
    HistoryPurge batchHistoryPurge(
            ClusterBatchProperties properties, JobRepository repository, JobCatalog catalog, Cluster cluster) {
        return new HistoryPurge(
                properties.historyRetention(),
                repository,
                catalog,
                () -> cluster.getNodes().stream()
                        .limit(1)
                        .anyMatch(node -> node.id().equals(cluster.getLocalNode())));
    }

    @Bean
    JobKeeper batchJobKeeper(
            JobWatch watch, StockPartitions stockPartitions, HistoryPurge purge, ApplicationContext context) {
        return new JobKeeper(watch, stockPartitions, purge, context);
    }
}
