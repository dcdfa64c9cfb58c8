package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.forming.IgniteNode;
import io.clusterboost.ignite.internal.members.ClusterEvents;
import io.clusterboost.ignite.internal.members.Membership;
import io.clusterboost.ignite.internal.members.PauseWatch;
import io.clusterboost.ignite.internal.members.Readiness;
import io.clusterboost.ignite.internal.members.Topology;
import io.clusterboost.ignite.internal.members.UnmetPeers;
import io.clusterboost.ignite.internal.serialization.Codec;
import io.clusterboost.ignite.internal.store.LocalShares;
import io.clusterboost.ignite.internal.store.RepositoryStores;
import io.clusterboost.ignite.internal.tasks.CallDispatcher;
import io.clusterboost.ignite.internal.tasks.CausalClock;
import io.clusterboost.ignite.internal.tasks.IgniteCluster;
import io.clusterboost.ignite.internal.tasks.TaskListeners;
import io.clusterboost.ignite.internal.tasks.TaskObservations;
import io.clusterboost.ignite.internal.tasks.TaskRunner;
import io.clusterboost.jdbc.internal.threads.Loop;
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
    private final Executor executor = Executors.newCachedThreadPool(Loop.daemons("cluster-task"));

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
        CallDispatcher dispatcher = new CallDispatcher(
                membership::localNode, topology, runner, codec, observations, listeners, clock, executor);
        return new IgniteCluster(membership, readiness, dispatcher, null, null);
    }

    @Bean
    RepositoryStores clusterStores(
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
        return new RepositoryStores(
                beans,
                node,
                pauses,
                unmet,
                () -> new LocalShares(topology, membership, runner),
                cluster,
                codec,
                events,
                executor);
    }
}
