package io.clusterboost.steps;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jobs.internal.find.BatchTables;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.mapping.internal.storage.Storage;
import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.internal.crew.LocalCrews;
import io.clusterboost.steps.internal.crew.Pools;
import io.clusterboost.steps.internal.crew.Slots;
import io.clusterboost.steps.internal.crew.StepServices;
import io.clusterboost.steps.internal.crew.StepShutdown;
import io.clusterboost.steps.internal.crew.Turns;
import io.clusterboost.steps.internal.manager.CheckpointCheck;
import io.clusterboost.steps.internal.manager.TargetFinder;
import io.clusterboost.steps.internal.output.Persistence;
import io.clusterboost.steps.internal.output.Targets;
import io.clusterboost.steps.internal.partition.StepTables;
import io.clusterboost.steps.internal.repository.BatchVersion;
import io.clusterboost.steps.internal.repository.RepositoryAccess;
import io.clusterboost.steps.internal.repository.RepositoryAdvice;
import io.clusterboost.steps.internal.run.CheckpointCleaner;
import io.clusterboost.steps.internal.snapshot.NodeSnapshots;
import io.micrometer.observation.ObservationRegistry;
import java.util.Objects;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.batch.core.SpringBatchVersion;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.ResourcelessJobRepository;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.batch.jdbc.autoconfigure.BatchDataSource;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.util.function.SingletonSupplier;

/** Provides {@link ParallelSteps}. */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "batch.steps.enabled", matchIfMissing = true)
@EnableConfigurationProperties(StepProperties.class)
public final class ParallelStepsAutoConfiguration {

    @Bean
    static RepositoryAdvice.Installer batchRepositoryAdviceInstaller(BeanFactory beans) {
        return new RepositoryAdvice.Installer(beans);
    }

    @Bean
    RepositoryAccess.Finder batchRepositoryAccessFinder(
            @BatchDataSource ObjectProvider<DataSource> batchDataSource,
            ObjectProvider<DataSource> dataSource,
            StepProperties properties) {
        return repository -> RepositoryAccess.of(
                repository, batchDataSource.getIfAvailable(), dataSource::getObject, properties.databaseWait());
    }

    @Bean
    Pools batchPools(ListableBeanFactory beans, ObjectProvider<DataSourcePoolMetadataProvider> providers) {
        return Pools.of(beans, providers.stream().toList());
    }

    /** Any pool but the main one is checked when a step writes to it. */
    @Bean
    Slots batchSlots(StepProperties properties, Pools pools, ObjectProvider<DataSource> dataSource) {
        int cores = Runtime.getRuntime().availableProcessors();
        int count = Objects.requireNonNullElse(properties.slots(), Slots.defaultCount(cores, pools.smallestUsable()));
        int whenDistant =
                Objects.requireNonNullElse(properties.slots(), Slots.defaultCount(2 * cores, pools.smallestUsable()));
        dataSource.ifUnique(main -> pools.requireRoom(main, count));
        return new Slots(count, whenDistant);
    }

    @Bean
    Turns batchTurns(Slots slots) {
        return new Turns(slots);
    }

    @Bean
    NodeSnapshots batchSnapshots(Slots slots, Pools pools) {
        return new NodeSnapshots(pool -> pools.spareIn(pool, slots.count()));
    }

    @Bean
    StepServices batchStepServices(
            JobRepository jobRepository,
            ObjectProvider<DataSource> dataSource,
            ObjectProvider<Persistence> persistence,
            ObjectProvider<Nodes> cluster,
            Slots slots,
            Pools pools,
            Turns turns,
            NodeSnapshots snapshots,
            StepProperties properties,
            Environment environment,
            ApplicationEventPublisher events,
            ObjectProvider<ObservationRegistry> observations) {
        BatchVersion.require(SpringBatchVersion.getVersion());
        if (jobRepository instanceof ResourcelessJobRepository) {
            throw new SetupException(
                    "The job repository keeps no history, so no job could be restarted.",
                    "Configure a data source, and use @EnableJdbcJobRepository if you use @EnableBatchProcessing.");
        }
        Supplier<Nodes> nodes = SingletonSupplier.of(() -> cluster.getIfAvailable(() -> alone(environment)))::obtain;
        return new StepServices(
                jobRepository,
                new Targets(
                        dataSource::getObject,
                        persistence.getIfAvailable(() -> Persistence.NONE),
                        target -> pools.requireRoom(target, slots.count())),
                new LocalCrews(slots, properties, nodes, snapshots),
                turns,
                nodes,
                properties,
                events,
                () -> observations.getIfUnique(() -> ObservationRegistry.NOOP));
    }

    @Bean
    SmartInitializingSingleton batchRepositoryCheck(StepServices services) {
        return () -> BatchTables.requireReadable(services.jobRepository());
    }

    @Bean
    SmartInitializingSingleton batchStartUpUpgrade(ObjectProvider<DataSource> dataSource) {
        return () -> StepTables.upgradeAtStartUp(dataSource);
    }

    @Bean
    ParallelSteps parallelSteps(StepServices services) {
        return new ParallelSteps(services);
    }

    @Bean
    TargetFinder batchTargetFinder(JobCatalog catalog, ObjectProvider<DataSource> dataSource) {
        return new TargetFinder(catalog, dataSource::getObject);
    }

    @Bean
    Rejects batchRejects(TargetFinder targets, ObjectProvider<Storage> storages) {
        return new Rejects(targets::of, new Storages(storages.orderedStream().toList()));
    }

    @Bean
    StepRuns batchStepRuns(TargetFinder targets) {
        return new StepRuns(targets);
    }

    @Bean
    CheckpointCheck batchCheckpointCheck(StepRuns runs, JobRepository repository, Secrets secrets) {
        return new CheckpointCheck(runs, repository, secrets);
    }

    @Bean
    StepShutdown batchStepShutdown(StepServices services) {
        return new StepShutdown(services.crews());
    }

    @Bean
    CheckpointCleaner batchCheckpointCleaner(StepServices services, TargetFinder finder) {
        return new CheckpointCleaner(
                services.targets(),
                finder::discard,
                step -> services.crews().snapshots().workTables().dropKnown(step) || finder.dropWorkTables(step),
                services.jobRepository(),
                services.properties().cleanupInterval(),
                services.properties().rejectRetention());
    }

    private static Nodes alone(Environment environment) {
        String name = environment.getProperty("cluster.node-name", "local");
        return () -> name;
    }
}
