package io.clusterboost.admin.internal.secrets;

import io.clusterboost.admin.AdminProperties;
import io.clusterboost.jobs.JobsAutoConfiguration;
import io.clusterboost.jobs.internal.launch.JobFitter;
import io.clusterboost.jobs.internal.parameters.Secrets;
import org.apache.logging.log4j.LogManager;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

/**
 * What every node needs, also one that serves no requests but resumes a job or works on it: secrets stay out of its log,
 * and the reasons of failures stay readable.
 */
@AutoConfiguration(before = JobsAutoConfiguration.class)
@ConditionalOnBooleanProperty(name = "batch.admin.enabled", matchIfMissing = true)
@EnableConfigurationProperties(AdminProperties.class)
public final class SecretsAutoConfiguration {

    @Bean
    Secrets batchAdminSecrets(AdminProperties properties) {
        return new Secrets(properties.secretNames(), properties.plainNames());
    }

    @Bean
    JobFitter.Listener batchAdminFailures(Secrets secrets) {
        return new JobFitter.Listener(new FailureReasons(secrets));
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
