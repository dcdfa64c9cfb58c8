package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.LeaderElection;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Takes the lead from a node whose dispatcher no longer gets through its steps, whether they hang or fail. The lease is
 * renewed on another thread, and would otherwise be held for ever. Thread-safe.
 */
public final class Watchdog {

    static final Duration LONGEST_STALL = Duration.ofSeconds(15);

    private static final Log log = LogFactory.getLog(Watchdog.class);
    private static final Duration ROUND = Duration.ofSeconds(1);

    /** A step may fail only while its node leads, so a follower's good steps prove nothing at first. */
    private static final Duration DOUBT = Duration.ofMinutes(1);

    private final LeaderElection election;
    private final Runnable settle;
    private final LongSupplier nanoClock;
    private volatile OptionalLong stepped = OptionalLong.empty();
    private volatile OptionalLong gaveUp = OptionalLong.empty();

    /** @param settle records this node's runs and gives back its claims, which the dispatcher no longer does */
    Watchdog(LeaderElection election, Runnable settle, LongSupplier nanoClock) {
        this.election = election;
        this.settle = settle;
        this.nanoClock = nanoClock;
    }

    /** Takes one step of the dispatcher, under watch. */
    Duration watch(Supplier<Duration> step) {
        if (stepped.isEmpty()) {
            stepped = OptionalLong.of(nanoClock.getAsLong());
        }
        OptionalLong term = election.getTerm();
        Duration rest = step.get();
        stepped = OptionalLong.of(nanoClock.getAsLong());
        if (term.isPresent() && election.holds(term.getAsLong())) {
            gaveUp = OptionalLong.empty();
        }
        return rest;
    }

    public boolean isStalled() {
        OptionalLong last = stepped;
        return last.isPresent() && nanoClock.getAsLong() - last.getAsLong() > LONGEST_STALL.toNanos();
    }

    public boolean isHealthy() {
        OptionalLong last = gaveUp;
        return !isStalled() && (last.isEmpty() || nanoClock.getAsLong() - last.getAsLong() > DOUBT.toNanos());
    }

    Duration round() {
        if (isStalled()) {
            if (election.isLeader()) {
                log.error("Node %s gives up the lead, as it has not been able to dispatch fires for %d seconds"
                        .formatted(election.getNodeName(), LONGEST_STALL.toSeconds()));
                gaveUp = OptionalLong.of(nanoClock.getAsLong());
                election.relinquishLeadership();
            }
            settle.run();
        }
        return ROUND;
    }
}
