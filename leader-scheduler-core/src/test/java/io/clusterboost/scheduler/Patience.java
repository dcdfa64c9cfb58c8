package io.clusterboost.scheduler;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.springframework.dao.DataAccessException;

/** Waits that are quick when all is well and generous when the machine is busy. */
public final class Patience {

    private Patience() {}

    public static ConditionFactory eventually() {
        return Awaitility.await()
                .dontCatchUncaughtExceptions()
                .ignoreExceptionsInstanceOf(DataAccessException.class)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(Long.getLong("patience", 60)));
    }
}
