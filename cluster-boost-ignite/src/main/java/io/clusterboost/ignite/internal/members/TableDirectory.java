package io.clusterboost.ignite.internal.members;

import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.NodeDeclaredDeadEvent;
import io.clusterboost.ignite.NodeLease;
import io.clusterboost.ignite.NodeLeases;
import io.clusterboost.ignite.internal.trust.NodeCertificate;
import io.clusterboost.ignite.internal.trust.PinnedTrust;
import io.clusterboost.ignite.internal.trust.RowTrust;
import io.clusterboost.jdbc.internal.nodes.NodeNames;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry.Identity;
import io.clusterboost.jdbc.internal.nodes.NodeRow;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Predicate;
import javax.net.ssl.SSLContext;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

/** The node table as Ignite needs it: where the others listen, whom to trust, and who has died. */
final class TableDirectory implements NodeDirectory, NodeLeases, AutoCloseable {

    private static final int DEATHS_REMEMBERED = 1000;

    private static final Logger log = LoggerFactory.getLogger(TableDirectory.class);

    private final RowTrust trust;
    private final ClusterEvents events;
    private final Optional<String> jdbcUrl;
    private final NodeCertificate certificate = NodeCertificate.generate();
    private final NodeRegistry nodes;
    private final Deque<String> dead = new ConcurrentLinkedDeque<>();
    private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();
    private volatile Runnable listener = () -> {};

    TableDirectory(DataSource origin, NodeNames names, Duration lease, RowTrust trust, ClusterEvents events) {
        this.trust = trust;
        this.events = events;
        ConnectionCallback<String> url = connection -> connection.getMetaData().getURL();
        jdbcUrl = Optional.ofNullable(new JdbcTemplate(origin).execute(url));
        nodes = new NodeRegistry(origin, names, lease, certificate.text());
        nodes.onDeath((id, name) -> died(new ClusterNode(id, name)));
        nodes.alwaysHurry();
    }

    NodeRegistry nodes() {
        return nodes;
    }

    @Override
    public Identity identity() {
        return nodes.identity();
    }

    @Override
    public void announce(InetSocketAddress address) {
        String id = nodes.localId();
        nodes.announce(id, address, trust.signatureOf(id, address, certificate.text()));
    }

    @Override
    public List<Peer> peers() {
        return nodes.others().stream()
                .filter(row -> row.port() != 0 && !row.isOverdue() && isTrusted(row))
                .map(row -> new Peer(
                        new ClusterNode(row.id(), row.name()),
                        new InetSocketAddress(row.address(), row.port()),
                        row.startedAt(),
                        row.isOnTime()))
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
        return nodes.localId();
    }

    @Override
    public String localName() {
        return nodes.names().node();
    }

    @Override
    public boolean holds() {
        return nodes.holds();
    }

    @Override
    public Optional<NodeLease> find(String id) {
        return nodes.table().find(id).map(TableDirectory::leaseOf);
    }

    @Override
    public List<NodeLease> all() {
        return nodes.table().all().stream().map(TableDirectory::leaseOf).toList();
    }

    @Override
    public String clusterName() {
        return nodes.names().cluster();
    }

    @Override
    public Duration duration() {
        return nodes.lease();
    }

    @Override
    public void close() {
        nodes.close();
    }

    private static NodeLease leaseOf(NodeRow row) {
        return new NodeLease(row.id(), row.name(), row.dead(), row.sinceHeartbeat());
    }

    private void died(ClusterNode node) {
        warnedOf.remove(node.id());
        dead.addFirst(node.id());
        if (dead.size() > DEATHS_REMEMBERED) {
            dead.removeLast();
        }
        listener.run();
        events.publish(new NodeDeclaredDeadEvent(node));
    }

    private boolean isTrusted(NodeRow row) {
        boolean trusted = trust.trusts(row);
        if (!trusted && warnedOf.add(row.id())) {
            log.warn(
                    "Node {} is neither dialled nor accepted, because {}. Its lease still counts.",
                    row.name().replaceAll("\\p{Cntrl}", " "),
                    trust.objection());
        }
        return trusted;
    }

    /** Runs on Ignite's I/O threads, so it asks the database only about a node that it has not seen yet. */
    private boolean isPublished(X509Certificate shown) {
        String candidate = NodeCertificate.text(shown);
        Predicate<NodeRow> shows = row -> row.certificate().equals(candidate) && trust.trusts(row);
        return certificate.text().equals(candidate)
                || nodes.others().stream().anyMatch(shows)
                || nodes.table().alive().stream().anyMatch(shows);
    }
}
