package io.clusterboost.batch.internal.recovery;

import io.clusterboost.batch.BatchClusterAutoConfiguration;
import io.clusterboost.batch.ClusterBatchProperties;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.batch.internal.work.StockHost;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.launch.JobEvents;
import io.clusterboost.jobs.internal.stop.LocalStops;
import io.clusterboost.jobs.internal.stop.Timeouts;
import io.clusterboost.steps.StepProperties;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;

/** Wires the stopping and recovering of jobs. */
@AutoConfiguration(after = BatchClusterAutoConfiguration.class)
@ConditionalOnBean(BatchClusterAutoConfiguration.class)
final class RecoveryAutoConfiguration {

    @Bean
    Resumptions batchResumptions() {
        return new Resumptions();
    }

    @Bean
    Stops batchStops(RepositoryAccess access, Ownership ownership, LocalStops local) {
        return new Stops(access, ownership.store(), local);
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
            JobEvents events) {
        Resumer resumer = new Resumer(
                ownership,
                resumptions,
                () -> operators.getIfUnique(
                        () -> operators.orderedStream().findFirst().orElseThrow()),
                events);
        return new Recovery(ownership, access, catalog, new ResumePolicy(properties, steps), resumer);
    }

    @Bean
    Adoption batchAdoption(ClusterBatchProperties properties, ApplicationContext context) {
        return new Adoption(properties.adopt(), context);
    }

    @Bean
    JobWatch batchJobWatch(Ownership ownership, Recovery recovery, Stops stops, Adoption adoption, Timeouts timeouts) {
        return new JobWatch(ownership, recovery, stops, adoption, timeouts);
    }

    @Bean
    HistoryPurge batchHistoryPurge(
            ClusterBatchProperties properties, JobRepository repository, JobCatalog catalog, NodeRegistry registry) {
        return new HistoryPurge(properties.historyRetention(), repository, catalog, registry::isOldest);
    }

    @Bean
    JobKeeper batchJobKeeper(
            JobWatch watch,
            StockHost stockPartitions,
            HistoryPurge purge,
            NodeRegistry registry,
            ApplicationContext context) {
        return new JobKeeper(watch, stockPartitions, purge, registry, context);
    }
}
