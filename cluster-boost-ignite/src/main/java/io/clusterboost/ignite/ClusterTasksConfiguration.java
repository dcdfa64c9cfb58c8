package io.clusterboost.ignite;

import io.micrometer.observation.ObservationRegistry;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What runs on a formed cluster: calls, chains and repositories. */
@Configuration(proxyBeanMethods = false)
final class ClusterTasksConfiguration {

    /** Not a bean, as one would displace Boot's own task executor. It is never shut down: idle threads end. */
    private final Executor executor = Executors.newCachedThreadPool(Daemons.named("cluster-task"));

    private final CausalClock clock = new CausalClock();

    @Bean
    Codec clusterCodec(ApplicationContext context) {
        Codec codec = new Codec(Objects.requireNonNull(context.getClassLoader()));
        // Loading the library takes a moment, which the first call should not pay.
        executor.execute(() -> codec.decode(codec.encode(new ClusterNode("", ""))));
        return codec;
    }

    @Bean
    TaskObservations clusterTaskObservations(ObjectProvider<ObservationRegistry> registry) {
        return new TaskObservations(registry);
    }

    @Bean
    TaskListeners clusterTaskListeners(ObjectProvider<TaskListener> listeners, Membership membership) {
        return new TaskListeners(listeners, membership::localNode, clock);
    }

    @Bean
    TaskRunner clusterTaskRunner(
            ApplicationContext context, Codec codec, TaskObservations observations, TaskListeners listeners) {
        return new TaskRunner(context, codec, executor, observations, listeners, clock);
    }

    @Bean
    Presence clusterPresence(Topology topology) {
        return new Presence(topology);
    }

    @Bean
    Cluster cluster(
            Membership membership,
            Readiness readiness,
            Topology topology,
            TaskRunner runner,
            Codec codec,
            TaskObservations observations,
            TaskListeners listeners) {
        Dispatcher dispatcher = new Dispatcher(
                membership::localNode, topology, runner, codec, observations, listeners, clock, executor);
        return new IgniteCluster(membership, readiness, dispatcher, null, null);
    }

    @Bean
    Stores clusterStores(
            ConfigurableListableBeanFactory beans,
            IgniteNode node,
            PauseWatch pauses,
            UnmetPeers unmet,
            Topology topology,
            Membership membership,
            TaskRunner runner,
            Cluster cluster,
            Codec codec,
            ClusterEvents events) {
        return new Stores(
                beans,
                node,
                pauses,
                unmet,
                () -> new Shares(topology, membership, runner),
                cluster,
                codec,
                events,
                executor);
    }
}
