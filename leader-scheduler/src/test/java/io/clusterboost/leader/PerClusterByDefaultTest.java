package io.clusterboost.leader;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.scheduler.ScheduleManager;
import io.clusterboost.scheduler.TaskStatus;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

class PerClusterByDefaultTest {

    @EnableAutoConfiguration
    @EnableScheduling
    static class Application {

        @Bean
        DataSource dataSource() {
            return new DriverManagerDataSource("jdbc:h2:mem:starter;DB_CLOSE_DELAY=-1");
        }

        @Scheduled(cron = "@yearly")
        void report() {}
    }

    @Test
    void theDependencyAloneGatesAScheduledMethod() {
        try (ConfigurableApplicationContext context = SpringApplication.run(Application.class)) {
            assertThat(context.getBean(ScheduleManager.class).getTasks())
                    .extracting(TaskStatus::scope)
                    .containsExactly(TaskStatus.Scope.PER_CLUSTER);
        }
    }
}
