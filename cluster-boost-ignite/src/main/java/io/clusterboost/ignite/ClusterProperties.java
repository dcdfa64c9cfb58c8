package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.forming.HostRange;
import io.clusterboost.jdbc.internal.nodes.NodeNames;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import java.net.InetAddress;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * How this node finds and trusts the others.
 *
 * @param enabled Whether this application forms a cluster.
 * @param name Name of the cluster. Nodes join only a cluster of their own name. Defaults to spring.application.name,
 *     else the main class.
 * @param nodeName Name of this node in logs and reports. Defaults to host:pid.
 * @param hosts Where to look for nodes, each as host, host:port or host:from..to. Without it, nodes find each other
 *     through the database.
 * @param expectedNodes Number of nodes that start-up waits for. Defaults to the number of entries in cluster.hosts,
 *     else 1.
 * @param startupTimeout How long start-up waits for the expected nodes. A plain number is milliseconds.
 * @param address Address to bind. Defaults to the one that reaches the hosts or the database, else loopback.
 * @param advertisedAddress Address at which other nodes reach this one. Defaults to the bound address.
 * @param port First discovery port to try. Defaults to the first port in cluster.hosts, else 47500.
 * @param communicationPort First communication port to try.
 * @param trustedNetwork Whether to reach beyond loopback with neither a secret nor an SSL bundle. Whoever is on that
 *     network may then be able to run code on this node.
 * @param failureTimeout How long a silent node stays in the topology.
 * @param lease How long after its last heartbeat in the database a node is declared dead.
 * @param ssl Mutual TLS with certificates of your own.
 */
@ConfigurationProperties("cluster")
public record ClusterProperties(
        @DefaultValue("true") boolean enabled,
        @Nullable String name,
        @Nullable String nodeName,
        @DefaultValue List<String> hosts,
        @Nullable Integer expectedNodes,

        @DefaultValue("60000") @DurationUnit(ChronoUnit.MILLIS)
        Duration startupTimeout,

        @Nullable InetAddress address,
        @Nullable InetAddress advertisedAddress,
        @Nullable Integer port,
        @DefaultValue("47100") int communicationPort,
        @DefaultValue("false") boolean trustedNetwork,
        @DefaultValue("3s") Duration failureTimeout,
        @DefaultValue("3s") Duration lease,
        @DefaultValue Ssl ssl) {

    private static final Duration SHORTEST_TIMEOUT = Duration.ofMillis(500);

    /**
     * Mutual TLS with certificates of your own.
     *
     * @param bundle Name of the SSL bundle that holds this node's key and the certificates to trust.
     */
    public record Ssl(@Nullable String bundle) {}

    public ClusterProperties {
        hosts = hosts.stream().filter(StringUtils::hasText).map(String::strip).toList();
        hosts.forEach(HostRange::parse);
        Assert.isTrue(expectedNodes == null || expectedNodes >= 1, "cluster.expected-nodes must be at least 1");
        Assert.isTrue(startupTimeout.toMillis() > 0, "cluster.startup-timeout must be positive");
        Assert.isTrue(port == null || HostRange.isPort(port), "cluster.port must be between 1024 and 65535");
        Assert.isTrue(HostRange.isPort(communicationPort), "cluster.communication-port must be between 1024 and 65535");
        Assert.isTrue(
                failureTimeout.compareTo(SHORTEST_TIMEOUT) >= 0, "cluster.failure-timeout must be at least 500ms");
        NodeRegistry.checkLease(lease);
        NodeNames.check(name, nodeName);
    }

    public List<String> getHosts() {
        return hosts;
    }

    /** In milliseconds. */
    public long getStartupTimeout() {
        return startupTimeout.toMillis();
    }
}
