package io.clusterboost.admin;

import java.util.List;
import org.apache.logging.log4j.LogManager;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

/**
 * What every node needs, also one that serves no requests but resumes a job or works on it: secrets stay out of its log,
 * and its jobs accept the launcher's parameters.
 */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "batch.admin.enabled", matchIfMissing = true)
@EnableConfigurationProperties(AdminProperties.class)
public final class AdminJobsAutoConfiguration {

    @Bean
    Secrets batchAdminSecrets(AdminProperties properties) {
        return new Secrets(properties.secretNames(), properties.plainNames());
    }

    @Bean
    JobCatalog batchAdminCatalog(ListableBeanFactory beans) {
        return new JobCatalog(beans);
    }

    @Bean
    LocalStops batchAdminLocalStops(JobCatalog catalog) {
        return new LocalStops(catalog);
    }

    @Bean
    static JobFitter batchAdminJobFitter(BeanFactory beans) {
        return new JobFitter(
                () -> List.of(beans.getBean(LocalStops.class).listener(), new Failures(beans.getBean(Secrets.class))));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "ch.qos.logback.classic.LoggerContext")
    @Lazy(false)
    static class LogbackConfiguration {

        @Bean
        LogbackMask batchAdminLogbackMask(Secrets secrets) {
            return new LogbackMask(new LogMask(secrets));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.apache.logging.log4j.core.LoggerContext")
    @Lazy(false)
    static class Log4jConfiguration {

        @Bean
        Log4jMask batchAdminLog4jMask(Secrets secrets) {
            return new Log4jMask(new LogMask(secrets), LogManager.getContext(false));
        }
    }
}
