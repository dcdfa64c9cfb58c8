package io.clusterboost.ignite;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Free loopback ports, as the host list of a cluster without a database. */
record Hosts(List<Integer> ports) {

    static Hosts forNodes(int count) {
        return new Hosts(
                IntStream.range(0, count).mapToObj(unused -> freePort()).toList());
    }

    /** The properties of one node, which expects those before it. */
    String[] node(int number, String... more) {
        return Stream.concat(
                        Stream.of(
                                "cluster.hosts="
                                        + ports.stream()
                                                .map(port -> "localhost:" + port)
                                                .collect(Collectors.joining(",")),
                                "cluster.port=" + ports.get(number),
                                "cluster.node-name=node" + number,
                                "cluster.expected-nodes=" + (number + 1)),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
