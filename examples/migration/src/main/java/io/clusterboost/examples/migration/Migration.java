package io.clusterboost.examples.migration;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Renews subscriptions on the schedule {@code nightly}, in an embedded database. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableScheduling
public final class Migration {

    private Migration() {}

    public static void main(String[] arguments) {
        SpringApplication.run(Migration.class, arguments);
    }
}
