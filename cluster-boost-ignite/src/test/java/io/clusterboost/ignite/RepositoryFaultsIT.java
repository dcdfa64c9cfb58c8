package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.ignite.SoakCluster.Fault;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Three processes with default settings and a database, whose every answer is checked as in the {@link Soak}. */
class RepositoryFaultsIT {

    @AutoClose
    private final Soak soak = new Soak(0);

    @Test
    void pausesAndAnOrderlyStopLoseNothing() throws InterruptedException {
        soak.start();

        soak.apply(Fault.PAUSE_ALL, Duration.ofSeconds(6));
        soak.apply(Fault.PAUSE_TWO, Duration.ofSeconds(8));
        assertThat(soak.rejoins()).as("restarts of Ignite").isPositive();
        soak.apply(Fault.STOP, Duration.ZERO);

        soak.finish();
    }
}
