package io.clusterboost.jdbc.internal.snapshot;

import io.clusterboost.jdbc.internal.threads.Loop;
import java.sql.SQLException;
import java.time.Duration;
import org.apache.commons.logging.LogFactory;

/** Looks after a snapshot twice a second. The first look waits too, so that a small step gets none. */
final class Watch implements AutoCloseable {

    private static final Duration PAUSE = Duration.ofMillis(500);

    @FunctionalInterface
    interface Look {
        void take() throws SQLException;
    }

    private final Loop loop;
    private boolean waited;

    Watch(Look look) {
        this.loop = new Loop("batch-snapshot", () -> {
            if (waited) {
                quietly(look);
            }
            waited = true;
            return PAUSE;
        });
    }

    /** Those who read report an outage, and the server ends the sessions that cannot be reached. */
    static void quietly(Look look) {
        try {
            look.take();
        } catch (SQLException outage) {
            LogFactory.getLog(Snapshot.class).debug("A snapshot could not be looked after", outage);
        }
    }

    Watch start() {
        loop.start();
        return this;
    }

    @Override
    public void close() {
        loop.close();
    }
}
