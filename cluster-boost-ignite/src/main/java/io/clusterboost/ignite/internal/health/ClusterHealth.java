package io.clusterboost.ignite.internal.health;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.jdbc.internal.boot.Boot3HealthRegistrar;
import io.clusterboost.jdbc.internal.boot.HealthReport;
import io.clusterboost.jdbc.internal.nodes.NodeNames;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.env.Environment;

/** What the health indicator {@code cluster} says. It answers from memory. */
public record ClusterHealth(NodeHealth standing, Cluster cluster, NodeNames names) implements Supplier<HealthReport> {

    @Override
    public HealthReport get() {
        Optional<String> problem = standing.problem();
        Map<String, Object> details = new LinkedHashMap<>();
        problem.ifPresent(text -> details.put("problem", text));
        details.put("cluster", names.cluster());
        details.put("node", names.node());
        details.put("nodes", cluster.getNodes().stream().map(ClusterNode::name).toList());
        return new HealthReport(problem.isEmpty(), details);
    }

    /** Takes the place of {@link ClusterHealthConfiguration} under Spring Boot 3. */
    public static final class OnBoot3 extends Boot3HealthRegistrar {

        OnBoot3(Environment environment, ClassLoader loader, BeanFactory beans) {
            super(
                    "cluster",
                    environment,
                    loader,
                    () -> new ClusterHealth(
                            beans.getBean(NodeHealth.class),
                            beans.getBean(Cluster.class),
                            beans.getBean(NodeNames.class)));
        }
    }
}
