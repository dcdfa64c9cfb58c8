package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.ClusterProperties;
import io.clusterboost.ignite.internal.members.EmptyDirectory;
import io.clusterboost.ignite.internal.members.NodeDirectory;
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

    public static NodeNetwork of(ClusterProperties properties, NodeDirectory registry, Supplier<SslBundles> bundles) {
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
        if (tls.isEmpty() && !properties.trustedNetwork() && !network.isLoopbackOnly()) {
            throw new SetupException(
                    "The cluster would reach beyond loopback without TLS, and whoever can connect to it could run code on this node.",
                    """
                    Do one of these:
                      - give the nodes a shared DataSource, for mutual TLS with no further settings;
                      - set cluster.ssl.bundle to an SSL bundle with this node's key and the certificates to trust;
                      - set cluster.trusted-network=true if nothing else can reach the ports.""");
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
