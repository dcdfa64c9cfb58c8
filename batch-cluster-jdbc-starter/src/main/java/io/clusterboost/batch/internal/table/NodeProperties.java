package io.clusterboost.batch.internal.table;

import io.clusterboost.jdbc.internal.nodes.NodeNames;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.Assert;

/**
 * This node's place in a cluster that has only a database. The settings mean the same with Ignite.
 *
 * @param name Name of the cluster. Nodes work only with those of their own name. Defaults to spring.application.name,
 *     else the main class.
 * @param nodeName Name of this node in logs and reports. Defaults to host:pid.
 * @param expectedNodes Number of nodes that start-up waits for.
 * @param startupTimeout How long start-up waits for the expected nodes. A plain number is milliseconds.
 * @param lease How long after its last heartbeat in the database a node is declared dead.
 */
@ConfigurationProperties("cluster")
record NodeProperties(
        @Nullable String name,
        @Nullable String nodeName,
        @DefaultValue("1") int expectedNodes,

        @DefaultValue("60000") @DurationUnit(ChronoUnit.MILLIS)
        Duration startupTimeout,

        @DefaultValue("3s") Duration lease) {

    NodeProperties {
        NodeNames.check(name, nodeName);
        NodeRegistry.checkLease(lease);
        Assert.isTrue(expectedNodes >= 1, "cluster.expected-nodes must be at least 1");
        Assert.isTrue(startupTimeout.toMillis() > 0, "cluster.startup-timeout must be positive");
    }
}
