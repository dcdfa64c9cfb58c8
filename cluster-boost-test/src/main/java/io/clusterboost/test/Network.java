package io.clusterboost.test;

import io.clusterboost.test.internal.process.Ports;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A network between nodes that can be cut without root. Node {@code i} binds 127.0.0.(10+i) but advertises
 * 127.0.1.(10+i), where a proxy tells callers apart by their address. Thread-safe.
 */
final class Network implements AutoCloseable {

    private static final int FIRST_HOST = 10;
    private static final int MOST_NODES = 254 - FIRST_HOST;

    private final Map<TcpProxy, String> addressBehind = new HashMap<>();
    private final Set<String> cutOff = new HashSet<>();

    /** Opens the proxies for a new node, and returns the arguments that put it behind them. */
    synchronized List<String> attach(int node) {
        if (node > MOST_NODES) {
            throw new IllegalStateException("A network that can be cut has addresses for " + MOST_NODES + " nodes");
        }
        String bound = address(node);
        String advertised = "127.0.1." + (FIRST_HOST + node);
        List<String> arguments =
                new ArrayList<>(List.of("--cluster.address=" + bound, "--cluster.advertised-address=" + advertised));
        for (String property : List.of("cluster.port", "cluster.communication-port")) {
            int port = Ports.free(advertised);
            addressBehind.put(
                    new TcpProxy(new InetSocketAddress(advertised, port), new InetSocketAddress(bound, port)), bound);
            arguments.add("--" + property + "=" + port);
        }
        apply();
        return arguments;
    }

    synchronized void cut(int node) {
        cutOff.add(address(node));
        apply();
    }

    synchronized void repair(int node) {
        cutOff.remove(address(node));
        apply();
    }

    private void apply() {
        Set<String> now = Set.copyOf(cutOff);
        addressBehind.forEach((proxy, own) -> proxy.blackhole(caller -> {
            String address = caller.getHostAddress();
            return !address.equals(own) && (now.contains(own) || now.contains(address));
        }));
    }

    private static String address(int node) {
        return "127.0.0." + (FIRST_HOST + node);
    }

    @Override
    public synchronized void close() {
        addressBehind.keySet().forEach(TcpProxy::close);
    }
}
