package io.clusterboost.examples.events;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Runs the job that {@code spring.batch.job.name} names. */
@SpringBootApplication(proxyBeanMethods = false)
public final class Events {

    private Events() {}

    public static void main(String[] arguments) {
        System.exit(SpringApplication.exit(SpringApplication.run(Events.class, arguments)));
    }
}
