package io.clusterboost.failover;

import java.time.Duration;
import java.util.List;
import java.util.Random;

/**
 * One fault of a soak. The seed decides all of it, though not what the cluster is doing when it falls.
 *
 * @param choice picks among the nodes that are well
 * @param length how long it lasts, if it can be undone: some are shorter than a lease and some longer
 * @param gap until the next, which is often sooner
 */
record Fault(Kind kind, int choice, Duration length, Duration gap) {

    enum Kind {
        KILL,
        TERMINATE,
        FREEZE,
        /** From the other nodes. */
        CUT,
        /** From the other nodes and the database. */
        ISOLATE,
        RESTART_DATABASE,
        CRASH_DATABASE
    }

    private static final List<Kind> MIX = List.of(
            Kind.KILL,
            Kind.KILL,
            Kind.KILL,
            Kind.TERMINATE,
            Kind.TERMINATE,
            Kind.FREEZE,
            Kind.FREEZE,
            Kind.FREEZE,
            Kind.FREEZE,
            Kind.CUT,
            Kind.CUT,
            Kind.CUT,
            Kind.ISOLATE,
            Kind.RESTART_DATABASE,
            Kind.CRASH_DATABASE);

    /** Nodes that do not connect would not feel a cut between them, so they lose the database instead. */
    static Fault draw(Random random, boolean nodesConnect) {
        Kind kind = MIX.get(random.nextInt(MIX.size()));
        return new Fault(
                kind == Kind.CUT && !nodesConnect ? Kind.ISOLATE : kind,
                random.nextInt(1_000_000),
                Duration.ofMillis(random.nextInt(200, 10_000)),
                Duration.ofMillis(random.nextInt(300, 5_500)));
    }
}
