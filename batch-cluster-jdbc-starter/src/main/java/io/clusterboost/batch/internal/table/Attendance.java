package io.clusterboost.batch.internal.table;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.steps.internal.cluster.Nodes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;

/** Who is in the cluster, as this node knows it from memory. It holds start-up until the expected nodes have come. */
record Attendance(WorkExchange exchange, NodeRegistry registry, NodeProperties properties, ApplicationContext context)
        implements ApplicationListener<ApplicationStartedEvent> {

    private static final Log log = LogFactory.getLog(Attendance.class);
    private static final Duration PAUSE = Duration.ofMillis(50);

    /** The names of the nodes that take work. */
    List<String> nodes() {
        Stream<String> own = exchange.isTaking() ? Stream.of(registry.names().node()) : Stream.empty();
        return Stream.concat(own, exchange.outbox().present().stream().map(Nodes.Peer::name))
                .toList();
    }

    /** Why this node is outside the cluster; empty if it is in. */
    Optional<String> problem() {
        if (!exchange.isTaking()) {
            return Optional.of("The node is starting or closing");
        }
        return registry.holds() ? Optional.empty() : Optional.of("The node's lease has run out");
    }

    @Override
    public boolean supportsAsyncExecution() {
        return false;
    }

    @Override
    public void onApplicationEvent(ApplicationStartedEvent event) {
        if (!event.getApplicationContext().equals(context) || properties.expectedNodes() == 1) {
            return;
        }
        log.info("Waiting for " + properties.expectedNodes() + " nodes");
        long deadline = System.nanoTime() + properties.startupTimeout().toNanos();
        try {
            while (nodes().size() < properties.expectedNodes()) {
                if (!exchange.isTaking()) {
                    throw new SetupException(
                            "The application closed before the cluster was ready.", "Nothing, if it was told to stop.");
                }
                if (System.nanoTime() - deadline > 0) {
                    throw tooFew(nodes());
                }
                registry.hurry();
                Thread.sleep(PAUSE.toMillis());
            }
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for the other nodes", interruption);
        }
    }

    private SetupException tooFew(List<String> came) {
        return new SetupException(
                "After %d ms the cluster has %d of %d expected nodes. These came: %s."
                        .formatted(
                                properties.startupTimeout().toMillis(),
                                came.size(),
                                properties.expectedNodes(),
                                String.join(", ", came)),
                "Start the other nodes with the same application name, database and starter. Or lower"
                        + " cluster.expected-nodes, or raise cluster.startup-timeout.");
    }
}
