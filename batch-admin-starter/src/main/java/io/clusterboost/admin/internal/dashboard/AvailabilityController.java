package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.jdbc.internal.threads.Loop;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.springframework.web.bind.annotation.GetMapping;

/** Tells quickly whether the database answers, while other requests wait for as long as the pool does. Thread-safe. */
@AdminController
final class AvailabilityController {

    private static final long PATIENCE_MILLIS = 1500;
    private static final int VALIDATION_SECONDS = 5;

    record Availability(boolean database) {}

    private final DataSource dataSource;
    private CompletableFuture<Boolean> probe = CompletableFuture.completedFuture(true);

    AvailabilityController(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    @GetMapping("/availability")
    Availability availability() {
        return new Availability(probe().copy()
                .completeOnTimeout(false, PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .join());
    }

    /** Callers share a probe that is under way, so that an outage holds one thread however many pages are open. */
    private synchronized CompletableFuture<Boolean> probe() {
        if (probe.isDone()) {
            probe = CompletableFuture.supplyAsync(
                    this::answers,
                    task -> Loop.daemons("database-probe").newThread(task).start());
        }
        return probe;
    }

    private boolean answers() {
        try (Connection connection = dataSource.getConnection()) {
            return connection.isValid(VALIDATION_SECONDS);
        } catch (SQLException outage) {
            return false;
        }
    }
}
