package io.clusterboost.ignite;

import io.clusterboost.jdbc.LeaseDataSource;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import javax.net.ssl.SSLContext;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

/** This node's life in the node table: its lease from creation to closing, and what it has read of the others. */
final class TableRegistry implements Registry, NodeLeases, AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(TableRegistry.class);
    private static final int BEATS_PER_LEASE = 10;
    private static final int DEATHS_REMEMBERED = 1000;

    private final NodeNames names;
    private final Duration duration;
    private final ClusterEvents events;
    private final Optional<String> jdbcUrl;
    private final LeaseDataSource heartbeatConnections;
    private final LeaseDataSource queryConnections;
    private final NodeTable table;
    private final NodeCertificate certificate = NodeCertificate.generate();
    private final Heartbeat heartbeat;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("cluster-heartbeat"));
    private final Deque<String> dead = new ConcurrentLinkedDeque<>();
    private volatile List<NodeRow> others = List.of();
    private volatile Runnable listener = () -> {};
    private volatile boolean closed;

    TableRegistry(DataSource origin, NodeNames names, Duration duration, ClusterEvents events) {
        this.names = names;
        this.duration = duration;
        this.events = events;
        new NodeTable(origin, names.cluster()).ensure();
        ConnectionCallback<String> url = connection -> connection.getMetaData().getURL();
        jdbcUrl = Optional.ofNullable(new JdbcTemplate(origin).execute(url));
        // A heartbeat on a dead socket gives up in time to try another before the lease ends.
        heartbeatConnections = new LeaseDataSource(origin, duration.dividedBy(2));
        queryConnections = new LeaseDataSource(origin, duration);
        table = new NodeTable(queryConnections, names.cluster());
        heartbeat = new Heartbeat(
                new NodeTable(heartbeatConnections, names.cluster()),
                names.node(),
                certificate.text(),
                duration,
                this::died);
        var unused = timer.scheduleWithFixedDelay(
                this::beat, 0, duration.toMillis() / BEATS_PER_LEASE, TimeUnit.MILLISECONDS);
    }

    @Override
    public Identity identity() {
        return heartbeat.identity();
    }

    @Override
    public void announce(InetSocketAddress address) {
        table.setAddress(localId(), address);
        others = table.alive();
    }

    @Override
    public List<Peer> peers() {
        return others.stream()
                .filter(row -> row.port() != 0 && !row.isOverdue() && !row.id().equals(localId()))
                .map(row -> new Peer(
                        row.node(), new InetSocketAddress(row.address(), row.port()), row.startedAt(), row.isOnTime()))
                .toList();
    }

    @Override
    public boolean isDead(String id) {
        return dead.contains(id);
    }

    @Override
    public void onChange(Runnable listener) {
        this.listener = listener;
    }

    @Override
    public Optional<String> jdbcUrl() {
        return jdbcUrl;
    }

    @Override
    public Optional<SSLContext> tls() {
        return Optional.of(PinnedTrust.context(certificate, this::isPublished));
    }

    @Override
    public String localId() {
        return identity().id();
    }

    @Override
    public String localName() {
        return names.node();
    }

    @Override
    public boolean holds() {
        return !closed && heartbeat.holds();
    }

    @Override
    public Optional<NodeLease> find(String id) {
        return table.find(id).map(NodeRow::lease);
    }

    @Override
    public List<NodeLease> all() {
        return table.all().stream().map(NodeRow::lease).toList();
    }

    @Override
    public String clusterName() {
        return names.cluster();
    }

    @Override
    public Duration duration() {
        return duration;
    }

    @Override
    public void close() {
        closed = true;
        timer.shutdown();
        try (heartbeatConnections;
                queryConnections) {
            // A heartbeat that came after the resignation would register this node anew.
            if (timer.awaitTermination(duration.toMillis(), TimeUnit.MILLISECONDS)) {
                table.resign(localId());
            }
        } catch (DataAccessException failure) {
            log.warn(
                    "This node's lease is left to run out: {}",
                    failure.getMostSpecificCause().toString());
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }

    private void beat() {
        heartbeat.beat();
        others = heartbeat.others();
    }

    private void died(ClusterNode node) {
        dead.addFirst(node.id());
        if (dead.size() > DEATHS_REMEMBERED) {
            dead.removeLast();
        }
        listener.run();
        events.publish(new NodeDeclaredDeadEvent(node));
    }

    /** Runs on Ignite's I/O threads, so it asks the database only about a node that it has not seen yet. */
    private boolean isPublished(String candidate) {
        Predicate<NodeRow> shows = row -> row.certificate().equals(candidate);
        return certificate.text().equals(candidate)
                || others.stream().anyMatch(shows)
                || table.alive().stream().anyMatch(shows);
    }
}
