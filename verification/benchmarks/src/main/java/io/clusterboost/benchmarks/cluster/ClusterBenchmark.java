package io.clusterboost.benchmarks.cluster;

import io.clusterboost.harness.Options;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/** Bean tasks, repositories and the audit beside raw Ignite, on three processes with mutual TLS. */
public final class ClusterBenchmark {

    private ClusterBenchmark() {}

    public static void run(Options options) {
        options.list("parts", "calls,putAll,getLocal,getItems").forEach(part -> runOnNewNodes(part, options));
    }

    private static void runOnNewNodes(String part, Options options) {
        Application application =
                Application.of(ClusterBenchmarkNode.class).withJvmDefaults().withJvmOptions("-Xmx1g");
        if (part.equals("getItems")) {
            application = application.withArguments("--cluster.audit.max-records=4000000");
        }
        try (TestDatabase database = TestDatabase.postgres();
                Nodes nodes = Nodes.of(application
                        .withDatabase(database)
                        .withArguments(
                                "--cluster.enabled=true",
                                "--cluster.expected-nodes=3",
                                "--cluster.lease=30s",
                                "--cluster.failure-timeout=30s",
                                "--spring.main.keep-alive=true",
                                "--spring.main.banner-mode=off",
                                "--logging.level.root=warn"))) {
            nodes.start(2);
            Node driver = nodes.start(Stream.concat(
                            Stream.of("drive=" + part),
                            options.values().entrySet().stream().map(Object::toString))
                    .toArray(String[]::new));
            int shown = 0;
            while (driver.isAlive()) {
                LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
                String output = driver.output();
                System.out.print(output.substring(shown));
                shown = output.length();
            }
            Assert.state(driver.awaitExit() == 0, "The measurements failed");
        }
    }
}
