package io.clusterboost.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.Chain;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterAutoConfiguration;
import io.clusterboost.ignite.ClusterGroup;
import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.ClusterTaskException;
import io.clusterboost.ignite.Unaudited;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;

/** One process calls two others. The first is killed in a task, and the second halts in a chain step before it can record anything. */
class KilledNodeIT {

    static class Begin implements ClusterTask<String, String> {
        @Override
        public String run(String id) {
            return id;
        }
    }

    @Unaudited
    record Flush(AuditService audit) implements ClusterTask<String, String> {
        @Override
        public String run(String id) {
            audit.getItems(id);
            return id;
        }
    }

    record Hang(AuditService audit) implements ClusterTask<String, String> {
        @Override
        public String run(String id) {
            System.out.println(
                    "hanging as " + audit.getItems(id).get(0).taskInfo().status());
            new Semaphore(0).acquireUninterruptibly();
            return id;
        }
    }

    static class Halt implements ClusterTask<String, String> {
        @Override
        public String run(String id) {
            Runtime.getRuntime().halt(1);
            return id;
        }
    }

    @SpringBootConfiguration(proxyBeanMethods = false)
    @ImportAutoConfiguration({ClusterAutoConfiguration.class, ClusterAuditAutoConfiguration.class})
    @Import({Begin.class, Flush.class, Hang.class, Halt.class})
    static class AuditedApplication {

        public static void main(String[] arguments) {
            ConfigurableApplicationContext context = SpringApplication.run(AuditedApplication.class, arguments);
            if (List.of(arguments).contains("drive")) {
                Cluster cluster = context.getBean(Cluster.class);
                report(
                        context,
                        "task",
                        () -> cluster.track("task").runBean(only(cluster, "node1"), Hang.class, "task"));
                await().atMost(Duration.ofMinutes(2))
                        .until(() -> cluster.getNodes().size() == 2);
                report(
                        context,
                        "chain",
                        Chain.of(cluster)
                                .track("chain")
                                .on(only(cluster, "node3"))
                                .map(Begin.class, "chain")
                                .map(Flush.class)
                                .map(Halt.class)
                                .map(Hang.class)::run);
            }
        }

        private static ClusterGroup only(Cluster cluster, String name) {
            return ClusterGroup.of(cluster.getNodes().stream()
                    .filter(node -> node.name().equals(name))
                    .map(ClusterNode::id)
                    .toArray(String[]::new));
        }

        private static void report(ConfigurableApplicationContext context, String id, Runnable call) {
            try {
                call.run();
            } catch (ClusterTaskException expected) {
                System.out.println(id + ": "
                        + context.getBean(AuditService.class).getItems(id).stream()
                                .map(item -> item.nodeName() + " "
                                        + item.taskInfo().getBeanClass().getSimpleName() + " "
                                        + item.taskInfo().status())
                                .toList());
            }
        }
    }

    @Test
    void theAuditNamesTheWorkThatEachWasDoing() {
        List<Integer> ports = List.of(AuditIT.freePort(), AuditIT.freePort());
        Application application = Application.of(AuditedApplication.class)
                .withArguments(
                        "--cluster.hosts=localhost:%d,localhost:%d".formatted(ports.toArray()),
                        "--spring.main.keep-alive=true");
        try (Nodes nodes = Nodes.of(application)) {
            Node victim = nodes.start("--cluster.port=" + ports.get(0));
            Node caller = nodes.start("--cluster.port=" + ports.get(1), "drive");

            victim.awaitOutput("hanging as RUNNING");
            victim.kill();
            assertThat(caller.awaitOutput("(?m)^task: (.*])").group(1)).isEqualTo("[node1 Hang NODE_LEFT]");

            nodes.start("--cluster.port=" + ports.get(0));
            assertThat(caller.awaitOutput("(?m)^chain: (.*])").group(1))
                    .isEqualTo("[node3 Begin SUCCEEDED, node3 Halt NODE_LEFT]");
        }
    }
}
