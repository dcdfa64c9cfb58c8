package io.clusterboost.scheduler.internal.jdbc;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;

/**
 * Waits for a database that is out of reach as the node starts, and says so in one message. The application starts all
 * the same, since it may have other work than its schedules.
 */
final class FirstContact {

    private static final Log log = LogFactory.getLog(FirstContact.class);
    private static final Duration REPEAT_WARNING = Duration.ofMinutes(1);

    private final Sql leases;
    private final Runnable install;
    private volatile boolean made;
    private boolean waiting;
    private long warnedNanos;

    FirstContact(Sql leases, Runnable install) {
        this.leases = leases;
        this.install = install;
    }

    boolean isMade() {
        return made;
    }

    /** Installs the tables once. Returns false while the database is out of reach. One thread calls it at a time. */
    boolean make() {
        if (made) {
            return true;
        }
        try {
            if (waiting) {
                // Not through the application's pool, which logs each try to start.
                leases.connected("Connecting", connection -> true);
            }
            install.run();
        } catch (DataAccessException failure) {
            Optional<String> reason = SqlErrors.whyNoConnection(failure);
            if (reason.isEmpty() || !SqlErrors.isTransient(failure)) {
                throw failure;
            }
            warn(reason.get());
            return false;
        }
        if (waiting) {
            log.info("The database answers, so this node joins the election");
        }
        made = true;
        return true;
    }

    private void warn(String reason) {
        if (!waiting || System.nanoTime() - warnedNanos > REPEAT_WARNING.toNanos()) {
            log.warn("The scheduler cannot connect to its database (%s). It keeps trying, and until then this node runs"
                            .formatted(reason)
                    + " no per-cluster task. " + SqlErrors.CHECK_THE_CONNECTION);
            warnedNanos = System.nanoTime();
        }
        waiting = true;
    }
}
