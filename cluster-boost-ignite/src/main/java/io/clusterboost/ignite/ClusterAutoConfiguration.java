package io.clusterboost.ignite;

import io.micrometer.observation.ObservationRegistry;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Makes this application a node of a cluster. */
@AutoConfiguration(afterName = "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration")
@ConditionalOnBooleanProperty(name = "cluster.enabled", matchIfMissing = true)
@EnableConfigurationProperties(ClusterProperties.class)
@Import(NodeTableConfiguration.class)
public final class ClusterAutoConfiguration {

    /** Not a bean, as one would displace Boot's own task executor. It is never shut down: idle threads end. */
    private final Executor executor = Executors.newCachedThreadPool(Daemons.named("cluster-task"));

    private final ApplicationContext context;
    private final ClusterProperties properties;
    private final ClassLoader classLoader;

    ClusterAutoConfiguration(ApplicationContext context, ClusterProperties properties) {
        RequiredOpens.check();
        this.context = context;
        this.properties = properties;
        this.classLoader = Objects.requireNonNull(context.getClassLoader());
    }

    @Bean
    NodeNames clusterNodeNames() {
        return NodeNames.of(properties, context);
    }

    @Bean
    ClusterEvents clusterEvents() {
        return new ClusterEvents(context);
    }

    @Bean
    @ConditionalOnMissingBean
    Registry clusterRegistry() {
        return new LoneRegistry();
    }

    @Bean
    NodeNetwork clusterNetwork(Registry registry, ObjectProvider<SslBundles> bundles) {
        return NodeNetwork.of(properties, registry, bundles::getObject);
    }

    @Bean
    IgniteSettings clusterIgniteSettings(
            NodeNames names, NodeNetwork network, ObjectProvider<IgniteConfigurationCustomizer> customizers)
            throws IOException {
        return new IgniteSettings(
                properties,
                names,
                network,
                classLoader,
                customizers.orderedStream().toList());
    }

    @Bean
    Topology clusterTopology(Registry registry, ClusterEvents events) {
        return new Topology(registry, events, executor);
    }

    @Bean
    Scout clusterScout(NodeNames names, NodeNetwork network, Registry registry) {
        return new Scout(names.cluster(), network, registry);
    }

    @Bean
    PauseWatch clusterPauseWatch() {
        return new PauseWatch(properties.failureTimeout());
    }

    @Bean
    Healer clusterHealer(NodeNames names, Registry registry, Topology topology, Scout scout, PauseWatch pauses) {
        return new Healer(names.cluster(), registry, topology, scout, pauses);
    }

    @Bean(initMethod = "start")
    IgniteNode igniteHolder(
            IgniteSettings settings,
            Registry registry,
            Topology topology,
            Scout scout,
            Healer healer,
            ClusterEvents events) {
        return new IgniteNode(settings, registry, topology, scout, healer, events, properties.startupTimeout());
    }

    @Bean
    Codec clusterCodec() {
        Codec codec = new Codec(classLoader);
        // Loading the library takes a moment, which the first call should not pay.
        executor.execute(() -> codec.decode(codec.encode(new ClusterNode("", ""))));
        return codec;
    }

    @Bean
    TaskObservations clusterTaskObservations(ObjectProvider<ObservationRegistry> registry) {
        return new TaskObservations(registry);
    }

    @Bean
    TaskRunner clusterTaskRunner(Codec codec, TaskObservations observations) {
        return new TaskRunner(context, codec, executor, observations);
    }

    @Bean
    Membership clusterMembership(NodeNames names, Registry registry, Topology topology, IgniteNode node) {
        return new Membership(names.node(), registry, topology, node);
    }

    @Bean
    Readiness clusterReadiness(Membership membership, Topology topology) {
        return new Readiness(membership, topology, properties.nodesToWaitFor(), properties.startupTimeout());
    }

    @Bean
    Cluster cluster(
            Membership membership,
            Readiness readiness,
            Topology topology,
            TaskRunner runner,
            Codec codec,
            TaskObservations observations) {
        Dispatcher dispatcher = new Dispatcher(membership::localNode, topology, runner, codec, observations, executor);
        return new IgniteCluster(membership, readiness, dispatcher, null, null);
    }

    @Bean(destroyMethod = "close")
    ClusterLifecycle clusterLifecycle(
            IgniteNode node, TaskRunner runner, Membership membership, Readiness readiness, ClusterEvents events) {
        return new ClusterLifecycle(context, node, runner, membership, readiness, events);
    }
}
