package io.clusterboost.jdbc.internal.nodes;

import io.clusterboost.jdbc.internal.connections.LeaseDataSource;
import io.clusterboost.jdbc.internal.threads.Loop;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.util.Assert;

/**
 * This node's life in the node table: its lease from creation to closing, and what it has read of the others.
 *
 * <p>A heartbeat is two statements. There are ten in a lease while someone needs to learn quickly of a death, and
 * otherwise a quarter of that. Thread-safe.
 */
public final class NodeRegistry implements AutoCloseable {

    /**
     * One life of a node.
     *
     * @param since when it began, in milliseconds since the epoch
     */
    public record Identity(String id, long since) {}

    /** For a node that nobody dials. Oracle would store an empty text as null. */
    public static final String NO_CERTIFICATE = "none";

    private static final Log log = LogFactory.getLog(NodeRegistry.class);
    private static final Duration SHORTEST_LEASE = Duration.ofMillis(500);
    private static final int TICKS_PER_LEASE = 10;

    /** Less than half a lease, which is the longest gap over which {@link LeaseJudge} keeps watching. */
    private static final int TICKS_PER_IDLE_BEAT = 4;

    private static final Duration HURRY = Duration.ofSeconds(3);

    private final DataSource origin;
    private final NodeNames names;
    private final Duration lease;
    private final LeaseDataSource heartbeatConnections;
    private final LeaseDataSource queryConnections;
    private final NodeTable table;
    private final Notes notes = new Notes();
    private final Heartbeat heartbeat;
    private final Loop loop;
    private final Semaphore deaths = new Semaphore(0);
    private volatile List<NodeRow> others = List.of();
    private volatile BiConsumer<String, String> onDeath = (id, name) -> {};
    private volatile long hurryUntil = System.nanoTime();
    private volatile boolean alwaysInHurry;
    private volatile boolean closed;

    /** Creates the table if need be, takes the first lease, and starts to renew it. */
    public NodeRegistry(DataSource origin, NodeNames names, Duration lease, String certificate) {
        this.origin = origin;
        this.names = names;
        this.lease = lease;
        NodeTable.SCHEMA.ensureUsable(origin);
        // A heartbeat on a dead socket gives up in time to try another before the lease ends.
        heartbeatConnections = new LeaseDataSource(origin, lease.dividedBy(2));
        queryConnections = new LeaseDataSource(origin, lease);
        table = new NodeTable(queryConnections, names.cluster());
        heartbeat = new Heartbeat(
                new NodeTable(heartbeatConnections, names.cluster()), names.node(), certificate, lease, (id, name) -> {
                    onDeath.accept(id, name);
                    deaths.release();
                });
        loop = new Loop("cluster-heartbeat", lease.dividedBy(TICKS_PER_LEASE), this::beat);
        loop.start();
    }

    /** The data source that holds leases. It is found by hand, so Spring is told to close it after the named bean. */
    public static DataSource originFor(String beanName, ConfigurableListableBeanFactory beans) {
        for (String dataSource : beans.getBeanNamesForType(DataSource.class)) {
            beans.registerDependentBean(dataSource, beanName);
        }
        return LeaseDataSource.origin(beans).orElseThrow();
    }

    /** Checks the setting {@code cluster.lease}. */
    public static void checkLease(Duration lease) {
        Assert.isTrue(lease.compareTo(SHORTEST_LEASE) >= 0, "cluster.lease must be at least 500ms");
    }

    /** It is replaced only after this node was declared dead. */
    public Identity identity() {
        return heartbeat.identity();
    }

    public String localId() {
        return identity().id();
    }

    public NodeNames names() {
        return names;
    }

    /** How long a heartbeat keeps a node alive. */
    public Duration lease() {
        return lease;
    }

    /** Whether this node's lease is valid by its own monotonic clock, so that nobody can have declared it dead. */
    public boolean holds() {
        return !closed && heartbeat.holds();
    }

    /** The other live nodes as they were last read, oldest first. Answers from memory. */
    public List<NodeRow> others() {
        return others;
    }

    /** Whether no older node was alive when the others were last read. */
    public boolean isOldest() {
        Identity own = identity();
        return others.stream()
                .allMatch(row -> row.startedAt() == own.since()
                        ? row.id().compareTo(own.id()) > 0
                        : row.startedAt() > own.since());
    }

    /** Reads the table, on connections that never queue behind the application's work. */
    public NodeTable table() {
        return table;
    }

    /** Those connections, for another small table beside this one. */
    public DataSource connections() {
        return queryConnections;
    }

    /** Those connections if they lead to the same data source, and otherwise that data source itself. */
    public DataSource connectionsTo(DataSource dataSource) {
        return dataSource.equals(origin) ? queryConnections : dataSource;
    }

    /** Tells the others where this node listens in its life under this id, and then learns of them. */
    public void announce(String id, InetSocketAddress address, @Nullable String signature) {
        table.setAddress(id, address, signature);
        others = table.alive().stream().filter(row -> !row.id().equals(id)).toList();
    }

    /** Sends a {@link NodeRow#note} with each heartbeat, beginning at once. The supplier must not block. */
    public void publish(String name, Supplier<String> value) {
        notes.put(name, value);
        loop.wake();
    }

    public void retract(String name) {
        notes.remove(name);
        loop.wake();
    }

    /** Sets the listener that gets the id and name of each node that dies, this one too. It must not block. */
    public void onDeath(BiConsumer<String, String> listener) {
        onDeath = listener;
    }

    /** Sleeps, but ends early if a node has died or left since the last call. For one thread. */
    public void awaitDeath(Duration longest) throws InterruptedException {
        if (deaths.tryAcquire(longest.toMillis(), TimeUnit.MILLISECONDS)) {
            deaths.drainPermits();
        }
    }

    /** Beats at the full pace for the next few seconds. */
    public void hurry() {
        boolean wasIdle = !isInHurry();
        hurryUntil = System.nanoTime() + HURRY.toNanos();
        if (wasIdle) {
            loop.wake();
        }
    }

    public boolean isInHurry() {
        return alwaysInHurry || hurryUntil - System.nanoTime() > 0;
    }

    /** Beats at the full pace from now on. */
    public void alwaysHurry() {
        alwaysInHurry = true;
        loop.wake();
    }

    @Override
    public void close() {
        closed = true;
        try (heartbeatConnections;
                queryConnections) {
            // A heartbeat that came after the resignation would register this node anew.
            if (loop.close()) {
                table.resign(localId());
            }
        } catch (DataAccessException failure) {
            log.warn("This node's lease is left to run out: " + failure.getMostSpecificCause());
        }
    }

    private Duration beat() {
        Duration usual = lease.dividedBy(TICKS_PER_LEASE).multipliedBy(isInHurry() ? 1 : TICKS_PER_IDLE_BEAT);
        Duration pause = heartbeat.beat(notes.text(), usual);
        others = heartbeat.others();
        return pause;
    }
}
