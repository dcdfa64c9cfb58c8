package io.clusterboost.scheduler.internal.boot;

import io.clusterboost.scheduler.AbstractLeaderElection;
import io.clusterboost.scheduler.internal.fires.Gating;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.Environment;

/**
 * The {@code leader.*} properties.
 *
 * @param enabled Whether to elect a leader and fire schedules once per cluster.
 * @param name Name of the election. Defaults to the application's name, else its main class.
 * @param nodeName Name of this node. Defaults to cluster.node-name, else host, process id and a random suffix.
 * @param candidate Whether this node may lead, and so run per-cluster tasks.
 * @param mode Whether all scheduled methods and Quartz jobs fire once per cluster, or only those that are annotated
 *     PerCluster. Default: all with leader-scheduler, and opt-in with only leader-scheduler-core.
 * @param perNode Names of tasks that stay on every node, with * as a wildcard. Use it for tasks that you cannot
 *     annotate.
 * @param catchUp How late a fire may start. An older one is dropped, logged and counted.
 * @param shutdownWait How long a shutdown waits for the per-cluster tasks that are running on this node.
 * @param lease How long a silent leader keeps its place, if the election is in a database.
 * @param zookeeper Settings for an election in ZooKeeper.
 */
@ConfigurationProperties("leader")
public record LeaderProperties(
        @DefaultValue("true") boolean enabled,
        @Nullable String name,
        @Nullable String nodeName,
        @DefaultValue("true") boolean candidate,
        @Nullable Mode mode,
        @DefaultValue List<String> perNode,
        @DefaultValue("10m") Duration catchUp,
        @DefaultValue("1h") Duration shutdownWait,
        @DefaultValue("3s") Duration lease,
        @DefaultValue Zookeeper zookeeper) {

    enum Mode {
        /** All, except those annotated with @PerNode. */
        ALL,
        /** Only those annotated with @PerCluster. */
        OPT_IN
    }

    public enum RecipeName {
        LATCH,
        SELECTOR,
        PLAIN
    }

    public Gating gating(ApplicationContext context) {
        boolean optIn = mode == null
                ? context.getBeanNamesForType(PerClusterByDefault.class, false, false).length == 0
                : mode == Mode.OPT_IN;
        return new Gating(optIn, catchUp, perNode, context.getEnvironment()::resolveRequiredPlaceholders);
    }

    public <E extends AbstractLeaderElection> E applyTo(E election, Environment environment) {
        election.setCandidate(candidate);
        Optional.ofNullable(name).ifPresent(election::setName);
        Optional.ofNullable(nodeName != null ? nodeName : environment.getProperty("cluster.node-name"))
                .ifPresent(election::setNodeName);
        return election;
    }

    /**
     * The {@code leader.zookeeper.*} properties.
     *
     * @param connectString Servers of the ensemble, such as zk1:2181,zk2:2181. Setting it moves the election to ZooKeeper.
     * @param recipe How to elect: with Curator's latch or selector, or with ZooKeeper's own client alone.
     * @param rootPath Parent of the election's node.
     * @param sessionTimeout How long a silent leader keeps its place, within the servers' bounds.
     * @param username User for the digest scheme.
     * @param password Password for the digest scheme.
     * @param acl Rights on the election's nodes, each as scheme:id:permissions. Default: all rights for the user if
     *     one is set, else for anyone.
     * @param tls Settings for an encrypted connection.
     * @param clientProperties Further settings of ZooKeeper's client, under its own names.
     */
    public record Zookeeper(
            @Nullable String connectString,
            @DefaultValue("latch") RecipeName recipe,
            @DefaultValue("/cluster-boost") String rootPath,
            @DefaultValue("4s") Duration sessionTimeout,
            @Nullable String username,
            @Nullable String password,
            @DefaultValue List<String> acl,
            @DefaultValue Tls tls,
            @DefaultValue Map<String, String> clientProperties) {

        /** Leaves out the secrets. */
        @Override
        public String toString() {
            return "Zookeeper[" + connectString + "]";
        }
    }

    /**
     * The {@code leader.zookeeper.tls.*} properties.
     *
     * @param enabled Whether to connect with TLS. Default: true if a key store or trust store is set.
     * @param keyStore File with this client's key and certificate, as JKS, PKCS12 or PEM.
     * @param keyStorePassword Password of the key store.
     * @param trustStore File with the certificates to trust. Defaults to the JVM's.
     * @param trustStorePassword Password of the trust store.
     */
    record Tls(
            @Nullable Boolean enabled,
            @Nullable String keyStore,
            @Nullable String keyStorePassword,
            @Nullable String trustStore,
            @Nullable String trustStorePassword) {

        Map<String, String> asClientProperties() {
            Map<String, String> client = new HashMap<>();
            if (Objects.requireNonNullElse(enabled, keyStore != null || trustStore != null)) {
                client.put("zookeeper.client.secure", "true");
                client.put("zookeeper.clientCnxnSocket", "org.apache.zookeeper.ClientCnxnSocketNetty");
                client.compute("zookeeper.ssl.keyStore.location", (key, none) -> keyStore);
                client.compute("zookeeper.ssl.keyStore.password", (key, none) -> keyStorePassword);
                client.compute("zookeeper.ssl.trustStore.location", (key, none) -> trustStore);
                client.compute("zookeeper.ssl.trustStore.password", (key, none) -> trustStorePassword);
            }
            return client;
        }

        /** Leaves out the secrets. */
        @Override
        public String toString() {
            return "Tls[" + keyStore + ", " + trustStore + "]";
        }
    }
}
