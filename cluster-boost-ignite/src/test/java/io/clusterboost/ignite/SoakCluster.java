package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** The processes of the {@link Soak}, and the faults that it applies to them. */
final class SoakCluster implements AutoCloseable {

    enum Fault {
        JOIN,
        STOP,
        KILL,
        PAUSE_ONE,
        PAUSE_TWO,
        PAUSE_ALL,
        PAUSE_ALL_AND_WAKE_IN_TURN
    }

    private static final int SIZE = 3;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final TestDatabase database;
    private final Nodes nodes;
    private final Hosts hosts = Hosts.forNodes(SIZE + 1);
    private final Map<Node, Integer> discoveryPorts = new HashMap<>();
    private final List<Node> serving = new CopyOnWriteArrayList<>();
    private final Map<Node, Integer> commandPorts = new ConcurrentHashMap<>();

    SoakCluster(boolean withDatabase) {
        database = withDatabase ? TestDatabase.postgres() : null;
        Application application = Application.of(SoakNode.class);
        nodes = Nodes.of(withDatabase ? application.withDatabase(database) : application)
                .keepingLogsIn(Path.of("target/node-logs"));
    }

    void start() {
        Stream.generate(this::launch).limit(SIZE).toList().forEach(this::admit);
        awaitAnswer("nodes", SIZE);
        assertThat(ask(serving.get(0), "fill")).isEqualTo(SoakNode.FIXED_ENTRIES + "");
    }

    /** Returns when the cluster is whole again. */
    void apply(Fault fault, Duration pause, Random random) throws InterruptedException {
        List<Node> victims = new ArrayList<>(serving);
        Collections.shuffle(victims, random);
        switch (fault) {
            case JOIN -> {
                admit(launch());
                end(victims.get(0), Node::terminate);
            }
            case STOP, KILL -> {
                end(victims.get(0), fault == Fault.STOP ? Node::terminate : Node::kill);
                admit(launch());
            }
            case PAUSE_ONE -> pause(victims.subList(0, 1), pause);
            case PAUSE_TWO -> pause(victims.subList(0, 2), pause);
            case PAUSE_ALL -> pause(victims, pause);
            case PAUSE_ALL_AND_WAKE_IN_TURN -> {
                victims.forEach(Node::freeze);
                for (Node victim : victims) {
                    Thread.sleep(pause.toMillis());
                    victim.thaw();
                }
            }
        }
        awaitAnswer("nodes", SIZE);
        awaitAnswer("size", SoakNode.FIXED_ENTRIES);
    }

    /** Asks some node, which may be frozen or dying. A failure begins with "!". */
    String ask(Random random, String command) {
        List<Node> now = List.copyOf(serving);
        return ask(now.get(random.nextInt(now.size())), command);
    }

    /** How often the present nodes have restarted Ignite. */
    int rejoins() {
        return serving.stream()
                .mapToInt(node -> Integer.parseInt(ask(node, "rejoins")))
                .sum();
    }

    @Override
    public void close() {
        try (database) {
            nodes.close();
        }
    }

    private String ask(Node node, String command) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), commandPorts.get(node))) {
            socket.setSoTimeout(Math.toIntExact(PATIENCE.toMillis()));
            socket.getOutputStream().write(command.getBytes(StandardCharsets.UTF_8));
            socket.shutdownOutput();
            String answer = new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return answer.isEmpty() ? "!Gone" : answer;
        } catch (SocketTimeoutException late) {
            throw new AssertionError(node + " never answered " + command, late);
        } catch (IOException gone) {
            return "!Gone";
        }
    }

    private void awaitAnswer(String command, int expected) {
        Awaitility.await()
                .atMost(PATIENCE)
                .untilAsserted(() -> serving.forEach(node -> assertThat(ask(node, command))
                        .as("%s on %s", command, node)
                        .isEqualTo(expected + "")));
    }

    private Node launch() {
        if (database != null) {
            return nodes.start();
        }
        int port = hosts.ports().stream()
                .filter(each -> !discoveryPorts.containsValue(each))
                .findFirst()
                .orElseThrow();
        Node node = nodes.start("--" + hosts.node(0)[0], "--cluster.port=" + port, "--cluster.expected-nodes=" + SIZE);
        discoveryPorts.put(node, port);
        return node;
    }

    private void admit(Node node) {
        commandPorts.put(
                node, Integer.valueOf(node.awaitOutput("listening on (\\d+)\\.").group(1)));
        Awaitility.await().atMost(PATIENCE).until(() -> ask(node, "nodes").matches("[34]"));
        serving.add(node);
    }

    private void end(Node node, Consumer<Node> signal) {
        signal.accept(node);
        node.awaitExit();
        serving.remove(node);
        discoveryPorts.remove(node);
    }

    private static void pause(List<Node> victims, Duration pause) throws InterruptedException {
        victims.forEach(Node::freeze);
        Thread.sleep(pause.toMillis());
        victims.forEach(Node::thaw);
    }
}
