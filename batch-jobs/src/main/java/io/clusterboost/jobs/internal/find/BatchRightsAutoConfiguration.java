package io.clusterboost.jobs.internal.find;

import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Bean;

/** A node without jobs only shows those of others, and may get by with the right to read. */
@AutoConfiguration
@ConditionalOnBean(Job.class)
public final class BatchRightsAutoConfiguration {

    BatchRightsAutoConfiguration() {}

    @Bean
    SmartInitializingSingleton batchRightsCheck(ObjectProvider<JobRepository> repositories) {
        return () -> repositories.ifUnique(repository ->
                BatchTables.behind(repository).map(BatchRights::new).ifPresent(BatchRights::require));
    }
}
