package io.clusterboost.admin;

import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.AnyNestedCondition;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;

/**
 * Serves the REST API in a servlet application that has Spring Security or is open on loopback. Further parts, such as
 * schedules and the dashboard, come after it on condition of the {@link AdminLauncher} bean.
 */
@AutoConfiguration(
        after = AdminJobsAutoConfiguration.class,
        afterName = {
            "io.clusterboost.batch.internal.ownership.OwnershipAutoConfiguration",
            "io.clusterboost.steps.ParallelStepsAutoConfiguration",
            "org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration"
        })
@ConditionalOnBooleanProperty(name = "batch.admin.enabled", matchIfMissing = true)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@Import({LaunchConfiguration.class, WebConfiguration.class, SecurityConfiguration.class})
public final class BatchAdminAutoConfiguration {

    static final String SECURITY_FILTER = "springSecurityFilterChain";

    @Bean
    @Lazy(false)
    @ConditionalOnMissingBean(AdminLauncher.class)
    InitializingBean batchAdminOffNotice() {
        return () -> LogFactory.getLog(BatchAdminAutoConfiguration.class)
                .warn("The batch API and dashboard are off, because nothing would protect them. Add"
                        + " spring-boot-starter-security and give users the role BATCH_READER or BATCH_OPERATOR, or on a"
                        + " developer's machine set batch.admin.open-on-loopback=true.");
    }

    /** Something decides who is served. */
    static final class Guarded extends AnyNestedCondition {

        Guarded() {
            super(ConfigurationPhase.REGISTER_BEAN);
        }

        @ConditionalOnBean(name = SECURITY_FILTER)
        static final class BySecurity {}

        @ConditionalOnBooleanProperty("batch.admin.open-on-loopback")
        static final class ByLoopback {}
    }
}
