package io.clusterboost.batch.internal.ownership;

import io.clusterboost.batch.BatchClusterAutoConfiguration;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.jobs.JobsAutoConfiguration;
import io.clusterboost.jobs.internal.stop.Owners;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;

/** Wires the owning of jobs. */
@AutoConfiguration(after = BatchClusterAutoConfiguration.class, before = JobsAutoConfiguration.class)
@ConditionalOnBean(BatchClusterAutoConfiguration.class)
final class OwnershipAutoConfiguration {

    @Bean
    RepositoryAccess batchRepositoryAccess(JobRepository repository, RepositoryAccess.Finder finder) {
        return finder.accessTo(repository);
    }

    @Bean
    @DependsOnDatabaseInitialization
    Ownership batchOwnership(RepositoryAccess access, NodeRegistry registry) {
        return new Ownership(
                new OwnerStore(
                        access.dataSource(),
                        registry.connectionsTo(access.dataSource()),
                        registry.names().cluster()),
                registry,
                access.patience());
    }

    @Bean
    Owners batchJobOwners(Ownership ownership) {
        return new Owners(ownership.store()::hasInstance);
    }
}
