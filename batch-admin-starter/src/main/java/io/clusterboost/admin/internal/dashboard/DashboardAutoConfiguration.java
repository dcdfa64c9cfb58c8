package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.admin.AdminLauncher;
import io.clusterboost.admin.AdminProperties;
import io.clusterboost.admin.BatchAdminAutoConfiguration;
import io.clusterboost.admin.dashboard.LoadMeter;
import io.clusterboost.admin.internal.nodes.ElectionNodes;
import io.clusterboost.admin.internal.nodes.NodeSource;
import io.clusterboost.admin.internal.nodes.NodesController;
import io.clusterboost.admin.internal.secrets.SecretHistory;
import io.clusterboost.admin.internal.tasks.TaskErrors;
import io.clusterboost.admin.internal.web.AdminAccess;
import io.clusterboost.admin.internal.web.AdminRoutes;
import io.clusterboost.admin.internal.web.DatabaseCheck;
import io.clusterboost.audit.AuditService;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.jobs.internal.stop.Owners;
import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.LeaderSchedulerAutoConfiguration;
import io.clusterboost.scheduler.ScheduleManager;
import io.clusterboost.steps.Rejects;
import io.clusterboost.steps.StepRuns;
import java.time.Duration;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Serves the dashboard wherever the API is served, with the endpoints of those modules that the application has. */
@AutoConfiguration(
        after = {BatchAdminAutoConfiguration.class, LeaderSchedulerAutoConfiguration.class},
        afterName = {
            "io.clusterboost.steps.ParallelStepsAutoConfiguration",
            "io.clusterboost.audit.ClusterAuditAutoConfiguration"
        })
@ConditionalOnBean(AdminLauncher.class)
public final class DashboardAutoConfiguration {

    DashboardAutoConfiguration() {}

    @Bean
    PageController batchAdminPage(
            AdminProperties properties,
            AdminAccess access,
            ObjectProvider<AdminRoutes> routes,
            Secrets secrets,
            Owners owners,
            Environment environment) {
        String name = environment.getProperty("spring.application.name");
        return new PageController(
                properties, access, routes, secrets, new PageController.Application(name, owners.isClustered()));
    }

    @Bean
    OpenApiController batchAdminOpenApi(ObjectProvider<AdminRoutes> routes) {
        return new OpenApiController(routes);
    }

    @Bean
    AvailabilityController batchAdminAvailability(DatabaseCheck database, ObjectProvider<LeaderElection> election) {
        return new AvailabilityController(database, election.getIfUnique());
    }

    @Bean
    StepFinder batchAdminStepFinder(JobRepository repository) {
        return new StepFinder(repository);
    }

    @Bean
    ProgressController batchAdminProgress(StepFinder steps, ObjectProvider<ParallelProgress> parallel) {
        return new ProgressController(steps, parallel.getIfAvailable());
    }

    @Bean
    NodesController batchAdminNodes(ObjectProvider<LeaderElection> election, ObjectProvider<NodeSource> cluster) {
        LeaderElection elected = election.getIfUnique();
        return new NodesController(cluster.getIfAvailable(() -> new ElectionNodes(elected, new LoadMeter())), elected);
    }

    @Bean
    @ConditionalOnBean(ScheduleManager.class)
    TasksController batchAdminTasks(ScheduleManager schedules, ObjectProvider<TaskErrors> errors) {
        return new TasksController(schedules, errors.getIfAvailable());
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(StepRuns.class)
    @ConditionalOnBean(type = "io.clusterboost.steps.StepRuns")
    static class WithParallelSteps {

        @Bean
        ParallelProgress batchAdminParallelProgress() {
            return new ParallelProgress();
        }

        @Bean
        LimitsController batchAdminLimits(StepFinder steps, StepRuns runs) {
            return new LimitsController(steps, runs);
        }

        @Bean
        RejectsController batchAdminRejects(StepFinder steps, Rejects rejects, JobHistory history, Secrets secrets) {
            return new RejectsController(steps, rejects, history, secrets);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(AuditService.class)
    @ConditionalOnBean(type = "io.clusterboost.audit.AuditService")
    static class WithAudit {

        @Bean
        SecretHistory batchAdminSecretHistory(JobHistory history, Secrets secrets, Environment environment) {
            return new SecretHistory(
                    history.tables(),
                    secrets,
                    Binder.get(environment)
                            .bind("batch.cluster.history-retention", Duration.class)
                            .orElse(null));
        }

        @Bean
        AuditController batchAdminAudit(AuditService audit, SecretHistory secrets, AdminProperties properties) {
            return new AuditController(audit, secrets, properties.maxListSize());
        }
    }
}
