package io.clusterboost.admin;

import io.clusterboost.admin.internal.api.ApiConfiguration;
import io.clusterboost.admin.internal.secrets.SecretsAutoConfiguration;
import io.clusterboost.admin.internal.web.SecurityConfiguration;
import io.clusterboost.admin.internal.web.WebConfiguration;
import io.clusterboost.admin.internal.web.WhenProtected;
import io.clusterboost.jobs.Jobs;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;

/**
 * Serves the REST API in a servlet application that has Spring Security or is open on loopback. Further parts, such as
 * schedules and the dashboard, come after it on condition of the {@link AdminLauncher} bean.
 */
@AutoConfiguration(
        after = SecretsAutoConfiguration.class,
        afterName = {"org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration"})
@ConditionalOnBooleanProperty(name = "batch.admin.enabled", matchIfMissing = true)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@Import({WebConfiguration.class, ApiConfiguration.class, SecurityConfiguration.class})
public final class BatchAdminAutoConfiguration {

    @Bean
    @Conditional(WhenProtected.class)
    AdminLauncher batchAdminLauncher(Jobs jobs) {
        return new AdminLauncher(jobs);
    }

    @Bean
    @Lazy(false)
    @ConditionalOnMissingBean(AdminLauncher.class)
    InitializingBean batchAdminOffNotice() {
        return () -> LogFactory.getLog(BatchAdminAutoConfiguration.class)
                .warn("The batch API and dashboard are off, because nothing would protect them. Add"
                        + " spring-boot-starter-security and give users the role BATCH_READER or BATCH_OPERATOR, or on a"
                        + " developer's machine set batch.admin.open-on-loopback=true.");
    }
}
