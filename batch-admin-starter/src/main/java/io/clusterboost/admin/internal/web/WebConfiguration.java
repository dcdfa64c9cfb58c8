package io.clusterboost.admin.internal.web;

import io.clusterboost.admin.AdminProperties;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Secrets;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Wires the one way to the endpoints. */
@Configuration(proxyBeanMethods = false)
@Conditional(WhenProtected.class)
public class WebConfiguration {

    private final AdminProperties properties;

    WebConfiguration(AdminProperties properties) {
        this.properties = properties;
    }

    @Bean
    AdminAccess batchAdminAccess(ApplicationContext context) {
        return new AdminAccess(properties, context.containsBean(WhenProtected.SECURITY_FILTER));
    }

    @Bean
    AdminRoutes batchAdminRoutes(ApplicationContext context) {
        return new AdminRoutes(properties, context);
    }

    @Bean
    DatabaseCheck batchAdminDatabaseCheck(JobHistory history) {
        return new DatabaseCheck(history.tables().dataSource());
    }

    @Bean
    AdminDispatcher batchAdminDispatcher(
            AdminRoutes routes, AdminAccess access, Secrets secrets, DatabaseCheck database) {
        return new AdminDispatcher(routes, access, properties, secrets, database);
    }

    @Bean
    SmartInitializingSingleton batchAdminPathCheck(
            AdminRoutes routes, ObjectProvider<RequestMappingHandlerMapping> mappings) {
        return () -> routes.requireApartFrom(
                mappings.stream().flatMap(mapping -> mapping.getHandlerMethods().keySet().stream()));
    }
}
