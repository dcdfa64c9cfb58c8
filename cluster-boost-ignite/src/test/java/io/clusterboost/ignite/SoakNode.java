package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.forming.IgniteNode;
import io.clusterboost.ignite.internal.health.NodeHealth;
import io.clusterboost.jdbc.internal.threads.Loop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Import;

/** A node of the {@link Soak}. It answers one command per connection to a loopback port; a failure begins with "!". */
@SpringBootConfiguration(proxyBeanMethods = false)
@ImportAutoConfiguration(ClusterAutoConfiguration.class)
@Import({
    NodePool.class,
    SoakNode.Fixed.class,
    SoakNode.AllFixed.class,
    SoakNode.Busy.class,
    SoakNode.AllBusy.class,
    SoakNode.CountShare.class,
    SoakNode.ReadLocally.class
})
class SoakNode {

    static final int FIXED_ENTRIES = 3000;

    /** Filled once, each key with itself. */
    static class Fixed extends CommonRepository<Long, Long> {}

    static class AllFixed extends CommonDataAccessor<Long, Long> {
        AllFixed(Fixed repository) {
            super(repository);
        }
    }

    static class Busy extends CommonRepository<String, Long> {}

    static class AllBusy extends CommonDataAccessor<String, Long> {
        AllBusy(Busy repository) {
            super(repository);
        }
    }

    record CountShare(Fixed fixed) implements ClusterJob<Integer> {
        @Override
        public Integer run() {
            return fixed.getAllLocal().size();
        }
    }

    record ReadLocally(Busy busy) implements ClusterTask<String, Long> {
        @Override
        public Long run(String key) {
            return busy.getLocal(key);
        }
    }

    public static void main(String[] arguments) throws IOException {
        ApplicationContext context = SpringApplication.run(SoakNode.class, arguments);
        Map<String, Function<String[], Object>> commands = commands(context);
        try (ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress())) {
            System.out.println("listening on " + server.getLocalPort() + ".");
            while (true) {
                Socket socket = server.accept();
                Loop.daemons("command").newThread(() -> serve(socket, commands)).start();
            }
        }
    }

    private static void serve(Socket socket, Map<String, Function<String[], Object>> commands) {
        try (socket) {
            String[] words = new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8).split(" ", -1);
            String answer;
            try {
                answer = String.valueOf(commands.get(words[0]).apply(words));
            } catch (RuntimeException failure) {
                answer = "!" + failure.getClass().getSimpleName() + " " + failure.getMessage();
            }
            socket.getOutputStream().write(answer.getBytes(StandardCharsets.UTF_8));
        } catch (IOException gone) {
            System.out.println("A client has gone: " + gone);
        }
    }

    private static Map<String, Function<String[], Object>> commands(ApplicationContext context) {
        Cluster cluster = context.getBean(Cluster.class);
        NodeHealth standing = context.getBean(NodeHealth.class);
        IgniteNode node = context.getBean(IgniteNode.class);
        Fixed fixed = context.getBean(Fixed.class);
        AllFixed allFixed = context.getBean(AllFixed.class);
        Busy busy = context.getBean(Busy.class);
        AllBusy allBusy = context.getBean(AllBusy.class);
        Map<String, Function<String[], Object>> commands = new HashMap<>();
        commands.put(
                "nodes", words -> standing.problem().orElse(cluster.getNodes().size() + ""));
        commands.put("rejoins", words -> node.rejoins());
        commands.put("fill", words -> {
            fixed.putAll(IntStream.range(0, FIXED_ENTRIES)
                    .mapToObj(Long::valueOf)
                    .collect(Collectors.toMap(key -> key, key -> key)));
            return fixed.size();
        });
        commands.put("size", words -> fixed.size());
        commands.put(
                "shares",
                words -> cluster.runBean(CountShare.class).stream()
                        .mapToInt(share -> share)
                        .sum());
        commands.put(
                "scan",
                words -> allFixed.stream()
                        .filter(entry -> entry.getKey().equals(entry.getValue()))
                        .count());
        commands.put("get", words -> allBusy.networkGet(words[1]));
        commands.put("owner", words -> busy.runOnOwner(words[1], ReadLocally.class, words[1]));
        commands.put("contains", words -> busy.containsKey(words[1]));
        commands.put("increment", words -> busy.update(words[1], count -> count == null ? 1 : count + 1));
        commands.put("putIfAbsent", words -> busy.putIfAbsent(words[1], Long.valueOf(words[2])));
        commands.put("put", words -> {
            busy.put(words[1], Long.valueOf(words[2]));
            return "done";
        });
        commands.put("remove", words -> {
            busy.remove(words[1]);
            return "done";
        });
        return commands;
    }
}
