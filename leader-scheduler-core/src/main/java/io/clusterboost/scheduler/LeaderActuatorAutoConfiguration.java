package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.boot.LeaderHealth;
import io.clusterboost.scheduler.internal.boot.LeaderHealthIndicator;
import io.clusterboost.scheduler.internal.boot.LeaderMeters;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The {@code schedules} endpoint, the {@code leader} health indicator and the meters, each if its library is there. */
@AutoConfiguration(after = LeaderSchedulerAutoConfiguration.class)
@ConditionalOnBean(ClusterSchedules.class)
@Import(LeaderHealth.OnBoot3.class)
public final class LeaderActuatorAutoConfiguration {

    LeaderActuatorAutoConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
    static class Endpoints {

        @Bean
        @ConditionalOnAvailableEndpoint
        SchedulesEndpoint schedulesEndpoint(ScheduleManagers schedules) {
            return new SchedulesEndpoint(schedules);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ConditionalOnEnabledHealthIndicator.class)
    static class Health {

        @Bean
        @ConditionalOnEnabledHealthIndicator("leader")
        @ConditionalOnMissingBean(name = "leaderHealthIndicator")
        LeaderHealthIndicator leaderHealthIndicator(ElectionSchedules schedules) {
            return new LeaderHealthIndicator(schedules);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterRegistry.class)
    static class Meters {

        @Bean
        LeaderMeters leaderMeters(ElectionSchedules schedules) {
            return new LeaderMeters(schedules);
        }
    }
}
