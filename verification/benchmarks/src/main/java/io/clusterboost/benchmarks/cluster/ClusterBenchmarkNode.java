package io.clusterboost.benchmarks.cluster;

import io.clusterboost.audit.ClusterAuditAutoConfiguration;
import io.clusterboost.harness.Options;
import io.clusterboost.ignite.ClusterAutoConfiguration;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;

/** One of the benchmark's nodes. The one that is told to drive does the measuring. */
@SpringBootConfiguration(proxyBeanMethods = false)
@ImportAutoConfiguration({
    DataSourceAutoConfiguration.class,
    ClusterAutoConfiguration.class,
    ClusterAuditAutoConfiguration.class
})
@Import({Calls.class, Calls.Echo.class, Calls.UnauditedEcho.class, Entries.class, Entries.Accounts.class})
public final class ClusterBenchmarkNode {

    ClusterBenchmarkNode() {}

    public static void main(String[] arguments) {
        ConfigurableApplicationContext context = SpringApplication.run(ClusterBenchmarkNode.class, arguments);
        Options options = Options.parse(
                Stream.of(arguments).filter(each -> !each.startsWith("--")).toList());
        String part = options.values().get("drive");
        if (part == null) {
            return;
        }
        try (context) {
            switch (part) {
                case "calls" -> context.getBean(Calls.class).roundTrips(options);
                case "getItems" -> context.getBean(Calls.class).auditReads(options);
                case "putAll" -> context.getBean(Entries.class).bulkWrites(options);
                case "getLocal" -> context.getBean(Entries.class).localReads(options);
                default -> throw new IllegalArgumentException("There is no part '" + part + "'");
            }
        }
    }
}
