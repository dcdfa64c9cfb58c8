package io.clusterboost.admin;

import io.clusterboost.batch.JobOwners;
import io.clusterboost.steps.StepRuns;
import java.time.Duration;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Wires the reading, launching and operating of jobs. */
@Configuration(proxyBeanMethods = false)
@Conditional(BatchAdminAutoConfiguration.Guarded.class)
class LaunchConfiguration {

    @Bean
    @DependsOnDatabaseInitialization
    BatchTables batchAdminTables(JobRepository repository, AdminProperties properties) {
        BatchTables tables = BatchTables.of(repository);
        tables.requireReadable();
        if (properties.createIndexes()) {
            new BatchIndexes(tables).ensure();
        }
        return tables;
    }

    @Bean
    JobHistory batchAdminHistory(BatchTables tables) {
        return new JobHistory(tables);
    }

    @Bean
    SecretHistory batchAdminSecretHistory(BatchTables tables, Secrets secrets, Environment environment) {
        return new SecretHistory(
                tables,
                secrets,
                Binder.get(environment)
                        .bind("batch.cluster.history-retention", Duration.class)
                        .orElse(null));
    }

    @Bean
    @ConditionalOnMissingBean
    Owners batchAdminNoOwners() {
        return new Owners(null);
    }

    @Bean
    JobThreads batchAdminThreads(
            JobRepository repository,
            BatchTables tables,
            LocalStops stops,
            Secrets secrets,
            AdminProperties properties) {
        return new JobThreads(repository, tables, stops, secrets, properties);
    }

    @Bean
    AdminLauncher batchAdminLauncher(
            JobCatalog catalog,
            Secrets secrets,
            JobRepository repository,
            BatchTables tables,
            JobHistory history,
            JobThreads threads,
            Owners owners,
            ObjectProvider<Restarts.Check> checks) {
        Creations creations = new Creations(repository, history, owners.isClustered());
        LaunchRules rules = new LaunchRules(catalog, secrets);
        return new AdminLauncher(
                rules,
                new Starts(rules, repository, history, creations),
                new Restarts(
                        rules,
                        repository,
                        tables,
                        history,
                        creations,
                        checks.stream().toList()),
                threads);
    }

    @Bean
    JobControl batchAdminControl(
            JobRepository repository,
            ObjectProvider<JobOperator> operators,
            BatchTables tables,
            LocalStops stops,
            Owners owners) {
        return new JobControl(
                repository, () -> operators.orderedStream().findFirst().orElseThrow(), tables, stops, owners);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(JobOwners.class)
    @ConditionalOnBean(JobOwners.class)
    static class ClusterConfiguration {

        @Bean
        Owners batchAdminOwners(JobOwners cluster) {
            return new Owners(cluster::isOwned);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(StepRuns.class)
    @ConditionalOnBean(StepRuns.class)
    static class ParallelStepConfiguration {

        @Bean
        CheckpointCheck batchAdminCheckpointCheck(StepRuns runs, JobRepository repository, Secrets secrets) {
            return new CheckpointCheck(runs, repository, secrets);
        }
    }
}
