package io.clusterboost.ignite.internal.forming;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/** One entry of {@code cluster.hosts}. */
public record HostRange(String host, int firstPort, int lastPort) {

    static final int DEFAULT_PORT = 47500;

    /** How many ports a node tries, from its first one on. */
    static final int MAX_PORTS = 100;

    private static final int DEFAULT_PORTS = 10;
    private static final Pattern FORM =
            Pattern.compile("(\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?::(\\d{1,5})(?:\\.\\.(\\d{1,5}))?)?");

    public static HostRange parse(String entry) {
        Matcher parts = FORM.matcher(entry);
        Assert.isTrue(
                parts.matches(), () -> "'" + entry + "' in cluster.hosts is not host, host:port or host:from..to");
        if (parts.group(2) == null) {
            return from(entry, DEFAULT_PORT);
        }
        int first = Integer.parseInt(parts.group(2));
        int last = parts.group(3) == null ? first : Integer.parseInt(parts.group(3));
        Assert.isTrue(
                isPort(first) && isPort(last) && first <= last && last - first < MAX_PORTS,
                () -> "'" + entry + "' in cluster.hosts needs 1 to 100 rising ports between 1024 and 65535");
        return new HostRange(parts.group(1), first, last);
    }

    static List<HostRange> parseAll(List<String> entries) {
        return entries.stream().map(HostRange::parse).toList();
    }

    static HostRange from(String host, int firstPort) {
        return new HostRange(host, firstPort, Math.min(0xffff, firstPort + DEFAULT_PORTS - 1));
    }

    public static boolean isPort(int port) {
        return port >= 1024 && port <= 65535;
    }

    /** Every address of the name. A headless service has none until its first pod is up. */
    List<InetAddress> resolve() {
        try {
            return List.of(InetAddress.getAllByName(host));
        } catch (UnknownHostException notYet) {
            return List.of();
        }
    }

    boolean hasPort(int port) {
        return firstPort <= port && port <= lastPort;
    }

    Stream<InetSocketAddress> socketAddresses(Set<Integer> morePorts) {
        return resolve().stream()
                .flatMap(address -> Stream.concat(
                                IntStream.rangeClosed(firstPort, lastPort).boxed(), morePorts.stream())
                        .map(port -> new InetSocketAddress(address, port)));
    }
}
