package io.clusterboost.steps.internal.call;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Keeps one crew's share of the limit up to date, and publishes its counts. One thread at a time runs its rounds. */
final class ShareKeeper {

    private static final Duration SETTLED = Duration.ofMillis(200);
    private static final long UNSETTLED_MILLIS = 30;

    private final String crewId;
    private final CallShareStore store;
    private final Caller caller;

    private Map<String, Map<String, Long>> unpublished = Map.of();
    private boolean listed;
    private volatile int limit = 1;

    ShareKeeper(String crewId, CallShareStore store, Caller caller) {
        this.crewId = crewId;
        this.store = store;
        this.caller = caller;
    }

    /** The whole cluster's, as last seen. */
    int limit() {
        return limit;
    }

    /** Returns how long to rest. A crew that has nothing to call makes no query. */
    Duration round() {
        int demand = caller.takeDemand();
        unpublished = CallShares.sum(unpublished, caller.takeCounts());
        return (demand == 0 && !listed && unpublished.isEmpty()) || settle(demand)
                ? SETTLED
                : Duration.ofMillis(ThreadLocalRandom.current().nextLong(UNSETTLED_MILLIS / 3, UNSETTLED_MILLIS));
    }

    /** Gives the share back. False if another node was quicker. */
    boolean leave() {
        unpublished = CallShares.sum(unpublished, caller.takeCounts());
        return (!listed && unpublished.isEmpty()) || settle(0);
    }

    /** The share is lowered before that is stored, and raised only after. True once it is the fair one. */
    private boolean settle(int demand) {
        CallShareStore.Stored stored = store.read().orElse(null);
        if (stored == null) {
            caller.lowerTo(0);
            return true;
        }
        CallShares shares = stored.shares();
        limit = Math.max(1, shares.limit());
        int wanted = Math.min(demand, limit);
        int fair = shares.fairFor(crewId, wanted);
        int allowed = Math.min(fair, shares.freeFor(crewId));
        Map<String, Integer> inFlight = caller.lowerTo(allowed);
        int held = Math.max(
                allowed, inFlight.values().stream().mapToInt(Integer::intValue).sum());
        listed = true;
        if (!store.replace(stored, shares.with(crewId, new CallShares.Share(held, wanted, inFlight), unpublished))) {
            return false;
        }
        unpublished = Map.of();
        listed = held > 0 || wanted > 0;
        caller.allow(allowed, shares.perSecond() * allowed / limit);
        return allowed == fair && held == allowed;
    }
}
