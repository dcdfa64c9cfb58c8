package io.clusterboost.steps;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.steps.spi.JobCatalog;
import io.clusterboost.steps.spi.Nodes;
import io.micrometer.observation.ObservationRegistry;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.batch.core.SpringBatchVersion;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.ResourcelessJobRepository;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadata;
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

    /** What HikariCP makes of a maximum size that is not set, once it starts. */
    private static final int DEFAULT_POOL_SIZE = 10;

    @Bean
    Slots batchSlots(
            StepProperties properties,
            ListableBeanFactory beans,
            ObjectProvider<DataSourcePoolMetadataProvider> pools) {
        OptionalInt smallestPool = beans.getBeansOfType(DataSource.class).entrySet().stream()
                // No worker borrows from the pool for heartbeats.
                .filter(bean -> !bean.getKey().equals("leaseDataSource"))
                .map(Map.Entry::getValue)
                .flatMap(dataSource -> pools.stream().map(pool -> pool.getDataSourcePoolMetadata(dataSource)))
                .filter(Objects::nonNull)
                .map(DataSourcePoolMetadata::getMax)
                .mapToInt(max -> max == null || max < 1 ? DEFAULT_POOL_SIZE : max)
                .min();
        return new Slots(Slots.countFor(properties.slots(), Runtime.getRuntime().availableProcessors(), smallestPool));
    }

    @Bean
    StepServices batchStepServices(
            JobRepository jobRepository,
            ObjectProvider<DataSource> dataSource,
            ObjectProvider<Persistence> persistence,
            ObjectProvider<Nodes> cluster,
            Slots slots,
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
                new Targets(dataSource::getObject, persistence.getIfAvailable(() -> Persistence.NONE)),
                new LocalCrews(slots, properties, nodes),
                nodes,
                properties,
                events,
                () -> observations.getIfUnique(() -> ObservationRegistry.NOOP));
    }

    @Bean
    RepositoryCheck batchRepositoryCheck(StepServices services) {
        return new RepositoryCheck(services.jobRepository());
    }

    @Bean
    StartUpUpgrade batchStartUpUpgrade(ObjectProvider<DataSource> dataSource) {
        return new StartUpUpgrade(dataSource);
    }

    @Bean
    ParallelSteps parallelSteps(StepServices services) {
        return new ParallelSteps(services);
    }

    @Bean
    TargetFinder batchTargetFinder(ListableBeanFactory beans, ObjectProvider<DataSource> dataSource) {
        return new TargetFinder(new JobCatalog(beans), dataSource::getObject);
    }

    @Bean
    Rejects batchRejects(TargetFinder targets) {
        return new Rejects(targets::of);
    }

    @Bean
    StepRuns batchStepRuns(TargetFinder targets) {
        return new StepRuns(targets);
    }

    @Bean
    StepShutdown batchStepShutdown(StepServices services) {
        return new StepShutdown(services.crews());
    }

    @Bean
    CheckpointCleaner batchCheckpointCleaner(StepServices services) {
        return new CheckpointCleaner(
                services.targets(),
                services.jobRepository(),
                services.properties().cleanupInterval(),
                services.properties().rejectRetention());
    }

    private static Nodes alone(Environment environment) {
        String name = environment.getProperty("cluster.node-name", "local");
        return () -> name;
    }
}
