package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.ClusterProperties;
import io.clusterboost.ignite.IgniteConfigurationCustomizer;
import io.clusterboost.ignite.internal.members.Member;
import io.clusterboost.ignite.internal.members.PauseWatch;
import io.clusterboost.ignite.internal.trust.ClusterSecret;
import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.nodes.NodeNames;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry.Identity;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.ignite.Ignite;
import org.apache.ignite.configuration.DataRegionConfiguration;
import org.apache.ignite.configuration.DataStorageConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.failure.AbstractFailureHandler;
import org.apache.ignite.failure.FailureContext;
import org.apache.ignite.plugin.segmentation.SegmentationPolicy;
import org.springframework.core.NestedExceptionUtils;

/** Makes the configuration for each start of Ignite, and owns the directory that Ignite insists on. */
public final class IgniteSettings implements AutoCloseable {

    /** Switches that Ignite reads only from system properties. Spring, not Ignite's own hook, decides when to stop. */
    private static final Map<String, String> SWITCHES = Map.of(
            "IGNITE_UPDATE_NOTIFIER",
            "false",
            "IGNITE_NO_SHUTDOWN_HOOK",
            "true",
            "IGNITE_NO_ASCII",
            "true",
            // Nothing is read from it; left unset, Ignite searches for one and complains on standard error.
            "IGNITE_HOME",
            System.getProperty("java.home"),
            "IGNITE_PERFORMANCE_SUGGESTIONS_DISABLED",
            "true",
            "IGNITE_MBEANS_DISABLED",
            "true",
            // A diagnostic that logs every page lock, at a tenth of the cost of a write.
            "IGNITE_PAGE_LOCK_TRACKER_TYPE",
            "-1",
            "IGNITE_DUMP_THREADS_ON_FAILURE",
            "false");

    private static final long INITIAL_MEMORY = 16L << 20;

    private final ClusterProperties properties;
    private final NodeNames names;
    private final ClusterSecret secret;
    private final NodeNetwork network;
    private final PauseWatch pauses;
    private final Supplier<Communication> communications;
    private final ClassLoader classLoader;
    private final List<IgniteConfigurationCustomizer> customizers;
    private final WorkDirectory workDirectory;

    public IgniteSettings(
            ClusterProperties properties,
            NodeNames names,
            ClusterSecret secret,
            NodeNetwork network,
            PauseWatch pauses,
            Supplier<Communication> communications,
            ClassLoader classLoader,
            List<IgniteConfigurationCustomizer> customizers)
            throws IOException {

        this.properties = properties;
        this.names = names;
        this.secret = secret;
        this.network = network;
        this.pauses = pauses;
        this.communications = communications;
        this.classLoader = classLoader;
        this.customizers = customizers;
        this.workDirectory = new WorkDirectory(Path.of(System.getProperty("java.io.tmpdir")));
    }

    public static void setSwitches() {
        SWITCHES.forEach(System.getProperties()::putIfAbsent);
    }

    IgniteConfiguration create(
            Identity identity,
            Function<InetSocketAddress, List<InetSocketAddress>> whomToJoin,
            Supplier<ClusterHalf> half,
            Consumer<String> onFailure) {
        UUID start = UUID.randomUUID();
        long timeout = properties.failureTimeout().toMillis();
        IgniteConfiguration configuration = new IgniteConfiguration()
                .setIgniteInstanceName("cluster-" + start.toString().substring(0, 8))
                .setConsistentId(start.toString())
                .setUserAttributes(Member.attributes(identity, names.node()))
                .setClassLoader(classLoader)
                .setGridLogger(new QuietLogger("org.apache.ignite", secret))
                .setWorkDirectory(workDirectory.path().toString())
                .setLocalHost(network.address().bound().getHostAddress())
                .setDiscoverySpi(new NodeDiscovery(network.address().advertised(), whomToJoin, half, pauses)
                        .setLocalPort(network.firstPort())
                        .setLocalPortRange(portsFrom(network.firstPort()))
                        .setNetworkTimeout(timeout))
                .setCommunicationSpi(communication())
                .setConnectorConfiguration(null)
                .setClientConnectorConfiguration(null)
                .setPeerClassLoadingEnabled(false)
                .setFailureDetectionTimeout(timeout)
                .setMetricsUpdateFrequency(timeout * 2 / 3)
                .setMetricsLogFrequency(0)
                // By default this follows the failure timeout, and a busy machine would be reported as a hung one.
                .setSystemWorkerBlockedTimeout(Duration.ofMinutes(1).toMillis())
                .setSegmentationPolicy(SegmentationPolicy.USE_FAILURE_HANDLER)
                .setFailureHandler(reportingTo(onFailure))
                .setDataStorageConfiguration(new DataStorageConfiguration()
                        .setDefaultDataRegionConfiguration(
                                new DataRegionConfiguration().setInitialSize(INITIAL_MEMORY)));
        network.tls().ifPresent(context -> configuration.setSslContextFactory(() -> context));
        customizers.forEach(customizer -> customizer.customize(configuration));
        return configuration;
    }

    /** Says what to do about a start that failed. */
    SetupException explain(Throwable failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        // Discovery gives no cause, only this text.
        return cause instanceof BindException
                        || String.valueOf(cause.getMessage()).startsWith("Failed to bind")
                ? new SetupException(
                        "This node found no free port on %s, in the ranges that begin at %d (discovery) and %d (communication): %s"
                                .formatted(
                                        network.address().bound().getHostAddress(),
                                        network.firstPort(),
                                        properties.communicationPort(),
                                        cause.getMessage()),
                        "Stop what uses them, or set cluster.port and cluster.communication-port.",
                        failure)
                : new SetupException(
                        "Ignite did not start: " + cause.getMessage(),
                        "Ignite's own log is shown by logging.level.org.apache.ignite=debug.",
                        failure);
    }

    @Override
    public void close() throws IOException {
        workDirectory.close();
    }

    private Communication communication() {
        Communication communication = communications.get();
        communication.setLocalPort(properties.communicationPort());
        communication.setLocalPortRange(portsFrom(properties.communicationPort()));
        return communication;
    }

    private static int portsFrom(int first) {
        return Math.min(HostRange.MAX_PORTS, 0xffff - first);
    }

    /** Ignite's own handlers halt the JVM, or stop the node for good. */
    private static AbstractFailureHandler reportingTo(Consumer<String> onFailure) {
        return new AbstractFailureHandler() {
            @Override
            protected boolean handle(Ignite ignite, FailureContext failure) {
                onFailure.accept(
                        failure.error() == null
                                ? "the other nodes have dropped this one"
                                : "it failed with " + failure.error());
                return true;
            }
        };
    }
}
