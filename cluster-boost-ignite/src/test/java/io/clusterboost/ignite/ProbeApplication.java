package io.clusterboost.ignite;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.ignite.failure.FailureContext;
import org.apache.ignite.failure.FailureType;
import org.apache.ignite.internal.IgniteEx;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;

/** A node for process tests. It answers each line {@code NUMBER COMMAND} on standard input with {@code #NUMBER ANSWER}. */
@SpringBootConfiguration(proxyBeanMethods = false)
@ImportAutoConfiguration({ClusterAutoConfiguration.class, SslAutoConfiguration.class})
@Import({NodePool.class, ProbeApplication.Name.class, ProbeApplication.Numbers.class, ProbeApplication.AllNumbers.class
})
class ProbeApplication {

    record Name(Environment environment) implements ClusterJob<String> {
        @Override
        public String run() {
            return environment.getRequiredProperty("cluster.node-name");
        }
    }

    static class Numbers extends CommonRepository<Integer, String> {}

    static class AllNumbers extends CommonDataAccessor<Integer, String> {
        AllNumbers(CommonRepository<Integer, String> repository) {
            super(repository);
        }
    }

    @EventListener({NodeDeclaredDeadEvent.class, ClusterRejoinedEvent.class, DataLostEvent.class})
    void print(Object event) {
        System.out.println(event);
    }

    public static void main(String[] arguments) throws IOException {
        ConfigurableApplicationContext context = SpringApplication.run(ProbeApplication.class, arguments);
        if (context.getEnvironment().containsProperty("probe.exit")) {
            context.close();
            return;
        }
        System.out.println("ready");
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null && !line.equals("return"); line = in.readLine()) {
            List<String> words = List.of(line.split(" ", -1));
            Object answer;
            try {
                answer = answer(context, words.subList(1, words.size()));
            } catch (RuntimeException failure) {
                answer = failure.getClass().getSimpleName();
            }
            System.out.println("#" + words.get(0) + " " + answer + ".");
        }
    }

    /** Writes single entries and batches across a node's death. Answers with the number of acknowledged ones that are gone. */
    private static long writeUntilTwoRemain(Cluster cluster, AllNumbers numbers) {
        Map<Integer, String> acknowledged = new HashMap<>();
        for (int round = 1, afterwards = 0; afterwards < 3; round++) {
            afterwards += cluster.getNodes().size() == 2 ? 1 : 0;
            Map<Integer, String> batch = entries(round * 100, round * 100 + (round % 2 == 0 ? 100 : 1));
            if (batch.size() == 1) {
                batch.forEach(numbers::put);
            } else {
                numbers.putAll(batch);
            }
            acknowledged.putAll(batch);
            if (round == 20) {
                System.out.println("writing");
            }
        }
        Map<Integer, String> stored = numbers.networkGetAll();
        return acknowledged.entrySet().stream()
                .filter(entry -> !entry.getValue().equals(stored.get(entry.getKey())))
                .count();
    }

    private static Map<Integer, String> entries(int from, int to) {
        return IntStream.range(from, to).boxed().collect(Collectors.toMap(key -> key, key -> "v" + key));
    }

    private static Object answer(ApplicationContext context, List<String> words) {
        Cluster cluster = context.getBean(Cluster.class);
        AllNumbers numbers = context.getBean(AllNumbers.class);
        return switch (words.get(0)) {
            case "id" -> cluster.getLocalNode();
            case "first" -> cluster.isFirstNode();
            case "names" -> String.join(",", new TreeSet<>(cluster.runBean(Name.class)));
            case "holds" -> context.getBean(NodeLeases.class).holds();
            case "put" -> {
                numbers.putAll(entries(Integer.parseInt(words.get(1)), Integer.parseInt(words.get(2))));
                yield "done";
            }
            case "write" -> writeUntilTwoRemain(cluster, numbers);
            case "health" -> context.getBean(HealthIndicator.class).health().getStatus();
            case "host" ->
                context.getEnvironment().resolveRequiredPlaceholders("${cluster.advertised-address}:${cluster.port}");
            case "directory" ->
                context.getBean(IgniteHolder.class).get().configuration().getWorkDirectory();
            case "crash" ->
                ((IgniteEx) context.getBean(IgniteHolder.class).get())
                        .context()
                        .failure()
                        .process(new FailureContext(FailureType.CRITICAL_ERROR, new AssertionError("as asked")));
            case "large" -> {
                byte[] large = new byte[10 << 20];
                yield IntStream.range(0, 40)
                        .map(call -> cluster.run(() -> large.length).size())
                        .sum();
            }
            case "huge" -> cluster.run(() -> new long[Integer.MAX_VALUE / 2].length);
            case "count" -> numbers.networkGetAll().size();
            case "accept" -> {
                context.getBean(Numbers.class).acceptLoss();
                yield "done";
            }
            default -> throw new IllegalArgumentException(words.get(0));
        };
    }
}
