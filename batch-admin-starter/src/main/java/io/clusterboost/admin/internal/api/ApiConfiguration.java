package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.AdminProperties;
import io.clusterboost.admin.internal.web.WhenProtected;
import io.clusterboost.jobs.Inbox;
import io.clusterboost.jobs.Inboxes;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.Routine;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.launch.SingleStarts;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.jobs.internal.routine.RoutineDesk;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;

/** Wires the endpoints for jobs and executions. */
@Configuration(proxyBeanMethods = false)
@Conditional(WhenProtected.class)
public class ApiConfiguration {

    private final JobHistory history;
    private final StepHistory steps;
    private final KnownJobs known;
    private final LatestExecutions latest;
    private final JBeretViews views;
    private final Paging pages;

    ApiConfiguration(AdminProperties properties, Secrets secrets, JobHistory history, JobCatalog catalog) {

        this.history = history;
        this.steps = new StepHistory(history.tables());
        this.known = new KnownJobs(catalog, new InstanceHistory(history.tables()));
        this.latest = new LatestExecutions(history.tables());
        this.views = new JBeretViews(secrets, properties.basePath());
        this.pages = new Paging(properties.maxListSize());
        if (properties.createIndexes()) {
            new BatchIndexes(history.tables()).ensure();
        }
    }

    @Bean
    LaunchController batchAdminLaunchController(Jobs jobs, SingleStarts starts) {
        return new LaunchController(jobs, starts, history, known, views);
    }

    @Bean
    @ConditionalOnBean(Routine.class)
    RoutinesController batchAdminRoutinesController(RoutineDesk routines, Secrets secrets) {
        return new RoutinesController(routines, secrets);
    }

    @Bean
    @ConditionalOnBean(Inbox.class)
    InboxesController batchAdminInboxesController(Inboxes inboxes, Secrets secrets) {
        return new InboxesController(inboxes, secrets, pages);
    }

    @Bean
    JobsController batchAdminJobsController() {
        return new JobsController(known, pages);
    }

    @Bean
    ExecutionsController batchAdminExecutionsController() {
        return new ExecutionsController(history, steps, known, views, pages);
    }

    @Bean
    SearchController batchAdminSearchController() {
        DetailViews details = new DetailViews(views);
        return new SearchController(history, new ExecutionSearch(history, latest, details), steps, details, pages);
    }

    @Bean
    CatalogController batchAdminCatalogController(SingleStarts starts) {
        return new CatalogController(known, starts, history, latest, new DetailViews(views), pages);
    }
}
