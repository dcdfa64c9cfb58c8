package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.ClusterProperties;
import io.clusterboost.ignite.internal.members.EmptyDirectory;
import io.clusterboost.ignite.internal.members.NodeDirectory;
import io.clusterboost.ignite.internal.trust.ClusterSecret;
import io.clusterboost.jdbc.SetupException;
import java.net.InetAddress;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.springframework.boot.ssl.NoSuchSslBundleException;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;

/** How this node meets the others: its address, its TLS, where it looks for them and how many it waits for. */
public record NodeNetwork(
        NodeAddress address, int firstPort, Optional<SSLContext> tls, List<HostRange> hosts, int expectedNodes) {

    public static NodeNetwork of(
            ClusterProperties properties, ClusterSecret secret, NodeDirectory registry, Supplier<SslBundles> bundles) {
        NodeAddress address = NodeAddress.choose(properties, registry.jdbcUrl());
        Optional<SSLContext> tls = Optional.ofNullable(properties.ssl().bundle())
                .map(name -> contextOf(name, bundleOf(name, bundles)))
                .or(registry::tls);
        List<HostRange> hosts = HostRange.parseAll(properties.hosts());
        int port = Objects.requireNonNullElse(
                properties.port(),
                hosts.isEmpty() ? HostRange.DEFAULT_PORT : hosts.get(0).firstPort());
        int expected = Objects.requireNonNullElse(properties.expectedNodes(), Math.max(1, hosts.size()));
        if (hosts.isEmpty() && registry instanceof EmptyDirectory && expected > 1) {
            // Told to expect others but not where, a node can still meet those on its own machine.
            hosts = List.of(HostRange.from(address.advertised().getHostAddress(), port));
        }
        NodeNetwork network = new NodeNetwork(address, port, tls, hosts, expected);
        boolean guarded = secret.isSet() || properties.ssl().bundle() != null || properties.trustedNetwork();
        if (!guarded && !network.isLoopbackOnly()) {
            throw new SetupException(
                    "The cluster would reach beyond loopback without a secret, so whoever can connect to this node or write the table cb_node could run code on it.",
                    """
                    Do one of these:
                      - give all nodes the same cluster.secret (or CLUSTER_SECRET). Make one with: %s
                      - use batch-cluster-jdbc-starter in place of batch-cluster-starter. It needs only the database, and opens no port;
                      - set cluster.ssl.bundle to an SSL bundle with this node's key and the certificates to trust;
                      - set cluster.address=127.0.0.1 if all nodes run on this machine;
                      - set cluster.trusted-network=true if the nodes and their database are alone on their network.
                    If nodes without a secret are running now, also set cluster.previous-secret=none until all are replaced.""".formatted(ClusterSecret.RECIPE));
        }
        return network;
    }

    private static SslBundle bundleOf(String name, Supplier<SslBundles> bundles) {
        try {
            return bundles.get().getBundle(name);
        } catch (NoSuchSslBundleException missing) {
            throw new SetupException(
                    "cluster.ssl.bundle is '" + name + "', and there is no such SSL bundle.",
                    "Define it under spring.ssl.bundle.pem.%1$s or spring.ssl.bundle.jks.%1$s.".formatted(name),
                    missing);
        }
    }

    /** Without a trust store the JVM would accept every certificate that a public authority has signed. */
    private static SSLContext contextOf(String name, SslBundle bundle) {
        if (bundle.getStores().getTrustStore() == null) {
            throw new SetupException(
                    "The SSL bundle '" + name
                            + "' has no trust store, so any holder of a public certificate could join the cluster.",
                    "Give the bundle a trust store with the nodes' certificates, or with an authority that signs for this cluster alone.");
        }
        return bundle.createSslContext();
    }

    private boolean isLoopbackOnly() {
        return address.bound().isLoopbackAddress()
                && address.advertised().isLoopbackAddress()
                && hosts.stream()
                        .map(HostRange::resolve)
                        .allMatch(found -> !found.isEmpty() && found.stream().allMatch(InetAddress::isLoopbackAddress));
    }
}
