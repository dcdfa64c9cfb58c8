package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.forming.IgniteNode;
import io.clusterboost.ignite.internal.forming.IgniteSettings;
import io.clusterboost.ignite.internal.forming.IgniteSupervisor;
import io.clusterboost.ignite.internal.forming.NodeNetwork;
import io.clusterboost.ignite.internal.forming.PeerFinder;
import io.clusterboost.ignite.internal.forming.RequiredOpens;
import io.clusterboost.ignite.internal.forming.SplitHealer;
import io.clusterboost.ignite.internal.health.ClusterHealth;
import io.clusterboost.ignite.internal.health.ClusterHealthConfiguration;
import io.clusterboost.ignite.internal.health.ClusterMetersConfiguration;
import io.clusterboost.ignite.internal.health.NodeHealth;
import io.clusterboost.ignite.internal.members.ClusterEvents;
import io.clusterboost.ignite.internal.members.EmptyDirectory;
import io.clusterboost.ignite.internal.members.Membership;
import io.clusterboost.ignite.internal.members.NodeDirectory;
import io.clusterboost.ignite.internal.members.NodeTableConfiguration;
import io.clusterboost.ignite.internal.members.PauseWatch;
import io.clusterboost.ignite.internal.members.Readiness;
import io.clusterboost.ignite.internal.members.Topology;
import io.clusterboost.ignite.internal.members.UnmetPeers;
import io.clusterboost.ignite.internal.store.Departures;
import io.clusterboost.ignite.internal.tasks.TaskRunner;
import io.clusterboost.ignite.internal.trust.ClusterSecret;
import io.clusterboost.ignite.internal.trust.SecretHidingConfiguration;
import io.clusterboost.ignite.internal.trust.SecretProperties;
import io.clusterboost.ignite.internal.trust.SignedKeys;
import io.clusterboost.jdbc.internal.nodes.NodeNames;
import io.clusterboost.jdbc.internal.threads.Loop;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Executors;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Makes this application a node of a cluster. */
@AutoConfiguration(
        afterName = {
            "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration",
            // Its name in Spring Boot 3.
            "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration"
        })
@ConditionalOnBooleanProperty(name = "cluster.enabled", matchIfMissing = true)
@EnableConfigurationProperties({ClusterProperties.class, SecretProperties.class})
@Import({
    NodeTableConfiguration.class,
    ClusterTasksConfiguration.class,
    ClusterHealthConfiguration.class,
    ClusterHealth.OnBoot3.class,
    ClusterMetersConfiguration.class,
    SecretHidingConfiguration.class
})
public final class ClusterAutoConfiguration {

    private final ApplicationContext context;
    private final ClusterProperties properties;
    private final ClassLoader classLoader;

    ClusterAutoConfiguration(ApplicationContext context, ClusterProperties properties) {

        this.context = context;
        this.properties = properties;
        this.classLoader = Objects.requireNonNull(context.getClassLoader());
    }

    /** Before any bean: the first JDBC connection already loads Ignite, whose jar registers a driver. */
    @Bean
    static BeanFactoryPostProcessor clusterJvmPreparation() {
        return beans -> {
            RequiredOpens.check();
            IgniteSettings.setSwitches();
        };
    }

    @Bean
    NodeNames clusterNodeNames() {
        return NodeNames.of(properties.name(), properties.nodeName(), context);
    }

    @Bean
    ClusterEvents clusterEvents() {
        return new ClusterEvents(context);
    }

    @Bean
    ClusterSecret clusterSharedSecret(SecretProperties secrets) {
        return new ClusterSecret(secrets);
    }

    @Bean
    @ConditionalOnMissingBean
    NodeDirectory clusterRegistry(NodeNames names, ClusterSecret secret) {
        return new EmptyDirectory(new SignedKeys(names.cluster(), secret));
    }

    @Bean
    NodeNetwork clusterNetwork(ClusterSecret secret, NodeDirectory registry, ObjectProvider<SslBundles> bundles) {
        return NodeNetwork.of(properties, secret, registry, bundles::getObject);
    }

    @Bean
    IgniteSettings clusterIgniteSettings(
            NodeNames names,
            ClusterSecret secret,
            NodeNetwork network,
            PauseWatch pauses,
            ObjectProvider<IgniteConfigurationCustomizer> customizers)
            throws IOException {
        return new IgniteSettings(
                properties,
                names,
                secret,
                network,
                pauses,
                () -> new NodeCommunication(network.address(), pauses),
                classLoader,
                customizers.orderedStream().toList());
    }

    @Bean
    Topology clusterTopology(NodeDirectory registry, ClusterEvents events) {
        return new Topology(
                registry, events, RemoteCall::new, Executors.newCachedThreadPool(Loop.daemons("cluster-topology")));
    }

    @Bean
    PeerFinder clusterScout(NodeNames names, NodeNetwork network, NodeDirectory registry) {
        return new PeerFinder(names.cluster(), network, registry);
    }

    @Bean
    PauseWatch clusterPauseWatch() {
        return new PauseWatch(properties.failureTimeout());
    }

    @Bean
    SplitHealer clusterHealer(
            NodeNames names, NodeDirectory registry, Topology topology, PeerFinder scout, PauseWatch pauses) {
        return new SplitHealer(names.cluster(), registry, topology, scout, pauses, Departures::mayHaveLeftWithWrites);
    }

    @Bean
    UnmetPeers clusterUnmetPeers(NodeDirectory registry, Topology topology) {
        return new UnmetPeers(registry, topology);
    }

    @Bean(initMethod = "start")
    IgniteNode igniteHolder(
            IgniteSettings settings,
            NodeDirectory registry,
            Topology topology,
            PeerFinder scout,
            SplitHealer healer,
            UnmetPeers unmet,
            ClusterEvents events) {
        IgniteSupervisor supervisor = new IgniteSupervisor(
                settings, registry, scout, healer, unmet, topology::isOldestAndStuck, Departures::announce);
        registry.onChange(() -> {
            topology.refresh();
            supervisor.wake();
        });
        return new IgniteNode(supervisor, settings, topology, events, properties.startupTimeout());
    }

    @Bean
    Membership clusterMembership(NodeNames names, NodeDirectory registry, Topology topology, IgniteNode node) {
        return new Membership(names.node(), registry, topology, node);
    }

    @Bean
    Readiness clusterReadiness(Membership membership, Topology topology, NodeDirectory registry, NodeNetwork network) {
        return new Readiness(membership, topology, registry, network.expectedNodes(), properties.startupTimeout());
    }

    @Bean
    NodeHealth clusterStanding(
            Readiness readiness,
            Topology topology,
            SplitHealer healer,
            PauseWatch pauses,
            ObjectProvider<NodeLeases> leases) {
        return new NodeHealth(readiness, topology, healer, pauses, leases);
    }

    @Bean(destroyMethod = "close")
    ClusterLifecycle clusterLifecycle(
            IgniteNode node,
            Cluster cluster,
            TaskRunner runner,
            Membership membership,
            Readiness readiness,
            ClusterEvents events) {
        return new ClusterLifecycle(context, node, cluster, runner, membership, readiness, events);
    }
}
