package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.admin.internal.web.DatabaseCheck;
import io.clusterboost.admin.internal.web.Probe;
import io.clusterboost.scheduler.AbstractZooKeeperElection;
import io.clusterboost.scheduler.LeaderElection;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.web.bind.annotation.GetMapping;

/** Tells quickly which stores answer, while other requests wait for as long as a pool or a client does. Thread-safe. */
@AdminController
final class AvailabilityController {

    /**
     * @param pool false if the database answers, but this node's pool gives no connection to it
     * @param zooKeeper null unless the leader is elected there
     */
    record Availability(
            boolean database, boolean pool, @Nullable Boolean zooKeeper) {}

    private final DatabaseCheck database;
    private final @Nullable Probe zooKeeper;

    AvailabilityController(DatabaseCheck database, @Nullable LeaderElection election) {
        this.database = database;
        this.zooKeeper = election instanceof AbstractZooKeeperElection
                ? new Probe("zookeeper-probe", () -> answers(election))
                : null;
    }

    @GetMapping("/availability")
    Availability availability() {
        CompletableFuture<Boolean> elections = zooKeeper == null ? null : zooKeeper.ask();
        DatabaseCheck.State state = database.state();
        return new Availability(
                state != DatabaseCheck.State.SILENT,
                state != DatabaseCheck.State.POOL_EXHAUSTED,
                elections == null ? null : elections.join());
    }

    private static boolean answers(LeaderElection election) {
        try {
            election.getParticipants();
            return true;
        } catch (DataAccessException outage) {
            return false;
        }
    }
}
