package io.clusterboost.admin;

import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Secrets;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Wires the endpoints, and the one way to them. */
@Configuration(proxyBeanMethods = false)
@Conditional(Guarded.class)
class WebConfiguration {

    private final AdminProperties properties;
    private final JobHistory history;
    private final StepHistory steps;
    private final KnownJobs known;
    private final JBeretViews views;
    private final Pages pages;

    WebConfiguration(AdminProperties properties, Secrets secrets, JobHistory history, JobCatalog catalog) {
        this.properties = properties;
        this.history = history;
        this.steps = new StepHistory(history.tables());
        this.known = new KnownJobs(catalog, new InstanceHistory(history.tables()));
        this.views = new JBeretViews(secrets, properties.basePath());
        this.pages = new Pages(properties.maxListSize());
        if (properties.createIndexes()) {
            new BatchIndexes(history.tables()).ensure();
        }
    }

    @Bean
    AdminAccess batchAdminAccess(ApplicationContext context) {
        return new AdminAccess(properties, context.containsBean(Guarded.SECURITY_FILTER));
    }

    @Bean
    AdminRoutes batchAdminRoutes(ApplicationContext context) {
        return new AdminRoutes(properties, context);
    }

    @Bean
    AdminDispatcher batchAdminDispatcher(AdminRoutes routes, AdminAccess access, Secrets secrets) {
        return new AdminDispatcher(routes, access, properties, secrets);
    }

    @Bean
    SmartInitializingSingleton batchAdminPathCheck(
            AdminRoutes routes, ObjectProvider<RequestMappingHandlerMapping> mappings) {
        return () -> routes.requireApartFrom(
                mappings.stream().flatMap(mapping -> mapping.getHandlerMethods().keySet().stream()));
    }

    @Bean
    LaunchController batchAdminLaunchController(Jobs jobs) {
        return new LaunchController(jobs, history, known, views);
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
        return new SearchController(history, steps, known, new DetailViews(views), pages);
    }

    @Bean
    CatalogController batchAdminCatalogController() {
        return new CatalogController(known, history, new DetailViews(views), pages);
    }
}
