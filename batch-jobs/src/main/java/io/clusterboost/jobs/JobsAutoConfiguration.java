package io.clusterboost.jobs;

import io.clusterboost.jobs.internal.find.BatchTables;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.launch.JobEvents;
import io.clusterboost.jobs.internal.launch.JobFitter;
import io.clusterboost.jobs.internal.launch.JobThreads;
import io.clusterboost.jobs.internal.launch.Launcher;
import io.clusterboost.jobs.internal.launch.LoneResumer;
import io.clusterboost.jobs.internal.launch.Restarts;
import io.clusterboost.jobs.internal.launch.SingleStarts;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.jobs.internal.stop.JobControl;
import io.clusterboost.jobs.internal.stop.LocalStops;
import io.clusterboost.jobs.internal.stop.Owners;
import io.clusterboost.jobs.internal.stop.Timeouts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/** Provides {@link Jobs}. What needs the job repository's tables is made when it is first asked for. */
@AutoConfiguration
@EnableConfigurationProperties(JobsProperties.class)
public final class JobsAutoConfiguration {

    @Bean
    static JobFitter batchJobFitter(ListableBeanFactory beans) {
        return new JobFitter(beans);
    }

    @Bean
    JobCatalog batchCatalog(ListableBeanFactory beans) {
        return new JobCatalog(beans);
    }

    @Bean
    @ConditionalOnMissingBean
    Secrets batchSecrets() {
        return new Secrets(List.of(), List.of());
    }

    @Bean
    @ConditionalOnMissingBean
    Owners batchNoOwners() {
        return new Owners(null);
    }

    @Bean
    LocalStops batchLocalStops(JobCatalog catalog) {
        return new LocalStops(catalog);
    }

    @Bean
    JobEvents batchJobEvents(ApplicationEventPublisher events, ObjectProvider<JobRepository> repositories) {
        return new JobEvents(events, repositories);
    }

    @Bean
    Timeouts batchTimeouts(JobsProperties properties, LocalStops stops) {
        return new Timeouts(properties, stops);
    }

    @Bean
    @Lazy
    @DependsOnDatabaseInitialization
    JobHistory batchJobHistory(JobRepository repository) {
        return new JobHistory(BatchTables.of(repository));
    }

    /** Release 0.1.0 had {@code max-running} under {@code batch.admin}. */
    @Bean
    JobThreads batchJobThreads(
            ObjectProvider<JobHistory> history,
            LocalStops stops,
            Secrets secrets,
            JobsProperties properties,
            Environment environment) {
        return new JobThreads(
                () -> history.getObject().tables(),
                stops,
                secrets,
                Optional.ofNullable(environment.getProperty("batch.admin.max-running", Integer.class))
                        .orElse(properties.maxRunning()),
                properties.maxWaiting());
    }

    @Bean
    @Lazy
    SingleStarts batchSingleStarts(
            Jobs jobs,
            JobCatalog catalog,
            JobHistory history,
            Secrets secrets,
            ObjectProvider<SingleStarts.Dated> routines) {
        return new SingleStarts(jobs, catalog, history, secrets, () -> Optional.ofNullable(routines.getIfAvailable()));
    }

    @Bean
    @Lazy
    LoneResumer batchLoneResumer(Jobs jobs, JobCatalog catalog, JobHistory history, Environment environment) {
        Map<String, LoneResumer.Settings> settings = Binder.get(environment)
                .bind("batch.jobs", Bindable.mapOf(String.class, LoneResumer.Settings.class))
                .orElse(Map.of());
        return new LoneResumer(jobs, catalog, history, settings, history.lastExecutionId());
    }

    @Bean
    @Lazy
    Jobs clusterBoostJobs(
            JobCatalog catalog,
            JobFitter fitter,
            JobHistory history,
            JobThreads threads,
            LocalStops stops,
            Owners owners,
            Secrets secrets,
            JobEvents events,
            ObjectProvider<JobOperator> operators,
            ObjectProvider<Restarts.Check> checks) {
        JobControl control = new JobControl(
                () -> operators.orderedStream().findFirst().orElseThrow(),
                history.tables(),
                stops,
                owners,
                lost -> events.ended(lost, true));
        return new Launcher(
                catalog,
                fitter,
                history,
                threads,
                control,
                secrets,
                checks.stream().toList());
    }
}
