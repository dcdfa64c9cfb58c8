package io.clusterboost.failover;

import java.util.Locale;

/** A row of the benchmark. */
enum Scenario {
    KILL_WORKER,
    KILL_MANAGER,
    FREEZE_WORKER,
    FREEZE_MANAGER,
    TERMINATE_WORKER,
    TERMINATE_MANAGER,
    CUT,
    RESTART_DATABASE,
    KILL_ALL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
