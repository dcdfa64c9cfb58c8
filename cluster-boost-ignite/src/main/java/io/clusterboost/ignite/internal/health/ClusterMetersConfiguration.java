package io.clusterboost.ignite.internal.health;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.internal.forming.IgniteNode;
import io.clusterboost.ignite.internal.tasks.TaskRunner;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The meters that are not timers; those come from {@code TaskObservations}. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(MeterBinder.class)
public final class ClusterMetersConfiguration {

    /** Binds lazily: a meter registry is made early, and the cluster's data source may be waiting for it. */
    @Bean
    MeterBinder clusterMeters(
            ObjectProvider<Cluster> cluster,
            ObjectProvider<NodeHealth> standing,
            ObjectProvider<TaskRunner> runner,
            ObjectProvider<IgniteNode> node) {
        return registry -> {
            Gauge.builder("cluster.nodes", () -> cluster.getObject().getNodes().size())
                    .description("Nodes that can take work")
                    .register(registry);
            Gauge.builder("cluster.member", () -> standing.getObject().problem().isEmpty() ? 1 : 0)
                    .description("1 while this node is in the cluster")
                    .register(registry);
            Gauge.builder("cluster.tasks.running", () -> runner.getObject().runningTasks())
                    .description("Tasks running on this node")
                    .register(registry);
            FunctionCounter.builder(
                            "cluster.rejoins", node, each -> each.getObject().rejoins())
                    .description("Restarts of Ignite on this node")
                    .register(registry);
        };
    }
}
