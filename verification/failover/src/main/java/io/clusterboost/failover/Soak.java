package io.clusterboost.failover;

import io.clusterboost.test.DatabaseServer;
import java.util.Random;
import org.springframework.util.Assert;

/**
 * Applies seeded random faults, several at a time, to three nodes and their database while jobs run. It builds a network for them, and so
 * must run in the private one that {@code verification/run} makes.
 */
public final class Soak {

    private final int faults;
    private final long seed;
    private final Namespaces namespaces = new Namespaces(Crowd.NODES);

    public Soak(int faults, long seed) {
        this.faults = faults;
        this.seed = seed;
    }

    /** A server that outlasts a crash, where the nodes can reach it. */
    public DatabaseServer.Builder server(DatabaseServer.Builder builder) {
        // A pool trusts a connection for half a second, and the database may restart faster. The nodes' pools stay so.
        System.setProperty("com.zaxxer.hikari.aliveBypassWindowMs", "0");
        return builder.durable().address(Namespaces.DATABASE_ADDRESS);
    }

    /** Starts the nodes, and throws unless all jobs come out right. */
    public void run(Crowd crowd, DatabaseServer server, Workload jobs) {
        System.out.println(faults + " faults, seed " + seed);
        Assert.state(new Storm(crowd, server, namespaces, jobs).run(faults, new Random(seed)), "The soak has failed");
    }
}
