package io.clusterboost.admin.internal.nodes;

import io.clusterboost.admin.dashboard.Load;
import org.jspecify.annotations.Nullable;

/**
 * One instance of the application.
 *
 * @param local whether it is the one that answers
 * @param silentMillis since its last heartbeat in the database, if it has a lease there
 * @param load null if it did not tell
 */
record Node(
        String id,
        String name,
        State state,
        boolean leader,
        boolean local,
        @Nullable Long silentMillis,
        @Nullable Load load) {

    enum State {
        UP,
        /** It is starting, frozen or cut off. */
        SILENT,
        /** It has shut down, or was declared dead. */
        GONE
    }
}
