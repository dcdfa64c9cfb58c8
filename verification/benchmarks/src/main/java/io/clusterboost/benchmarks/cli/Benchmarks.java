package io.clusterboost.benchmarks.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import io.clusterboost.benchmarks.Benchmark;
import io.clusterboost.benchmarks.Options;
import io.clusterboost.benchmarks.cluster.ClusterBenchmark;
import io.clusterboost.benchmarks.nodes.Overheads;
import io.clusterboost.benchmarks.nodes.Scale;
import io.clusterboost.benchmarks.throughput.PartsAlone;
import io.clusterboost.benchmarks.throughput.Shapes;
import io.clusterboost.benchmarks.throughput.Throughput;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;

/** Runs the benchmark that the first argument names. A new one needs a package of its own and a line here. */
public final class Benchmarks {

    private Benchmarks() {}

    private static Map<String, Benchmark> commands() {
        Map<String, Benchmark> commands = new TreeMap<>();
        commands.put("cluster", ClusterBenchmark::run);
        commands.put("throughput", Throughput::load);
        commands.put("small-chunks", Throughput::inSmallChunks);
        commands.put("upsert", Throughput::upsert);
        commands.put("export", Throughput::export);
        commands.put("mariadb", Throughput::onMariaDb);
        commands.put("rejects", Throughput::withRejects);
        commands.put("metrics", Throughput::costOfMetrics);
        commands.put("readers", PartsAlone::readers);
        commands.put("writers", PartsAlone::writers);
        commands.put("shapes", Shapes::ofRows);
        commands.put("routes", Shapes::ofRoutes);
        commands.put("sizes", Shapes::ofSizes);
        commands.put("small-job", Overheads::ofSmallJob);
        commands.put("partitions", Overheads::ofPartitions);
        commands.put("start-up", Overheads::ofStartingUp);
        commands.put("scale", Scale::run);
        commands.put("chart", Chart::draw);
        commands.put("memory", Shapes::inSmallHeap);
        return commands;
    }

    public static void main(String[] arguments) throws Exception {
        Benchmark benchmark = arguments.length == 0 ? null : commands().get(arguments[0]);
        if (benchmark == null) {
            System.err.println("Usage: verification/benchmarks/run "
                    + String.join("|", commands().keySet()) + " [option=value...]");
            System.exit(2);
            return;
        }
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.WARN);
        System.out.printf(
                "%d cores, %s, Java %s%n",
                Runtime.getRuntime().availableProcessors(), System.getProperty("os.arch"), Runtime.version());
        benchmark.run(Options.parse(List.of(arguments).subList(1, arguments.length)));
    }
}
