package io.clusterboost.leader;

import io.clusterboost.scheduler.internal.boot.PerClusterByDefault;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;

/**
 * Makes {@code leader.mode} default to {@code all}. It stands apart from the core so that a library can use the election
 * and the claims without changing where its host's schedules run.
 */
@AutoConfiguration
public final class PerClusterByDefaultAutoConfiguration {

    PerClusterByDefaultAutoConfiguration() {}

    @Bean
    PerClusterByDefault perClusterByDefault() {
        return new PerClusterByDefault();
    }
}
