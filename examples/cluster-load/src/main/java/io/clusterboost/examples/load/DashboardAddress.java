package io.clusterboost.examples.load;

import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.annotation.Profile;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Tells where the dashboard is, as its port may be one that the system chose. */
@Component
@Profile("dashboard")
class DashboardAddress {

    @EventListener
    void print(ApplicationStartedEvent event) {
        System.out.println(event.getApplicationContext()
                .getEnvironment()
                .resolveRequiredPlaceholders("Dashboard at http://${server.address}:${local.server.port}/batch/"));
    }
}
