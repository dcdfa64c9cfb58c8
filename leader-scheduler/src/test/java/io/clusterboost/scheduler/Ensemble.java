package io.clusterboost.scheduler;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A real ZooKeeper server on loopback. */
final class Ensemble implements AutoCloseable {

    private static final int TICK_MILLIS = 500;

    private final Path folder;
    private final Supplier<ServerCnxnFactory> listeners;
    private final boolean secure;
    private ServerCnxnFactory listener;
    private ZooKeeperServer server;
    private int port;
    private int generation;

    Ensemble(Path folder) throws Exception {
        this(folder, org.apache.zookeeper.server.NIOServerCnxnFactory::new, false);
    }

    Ensemble(Path folder, Supplier<ServerCnxnFactory> listeners, boolean secure) throws Exception {
        this.folder = folder;
        this.listeners = listeners;
        this.secure = secure;
        start();
    }

    int port() {
        return port;
    }

    String connectString() {
        return "127.0.0.1:" + port;
    }

    void start() throws Exception {
        java.io.File data = folder.resolve("data" + generation).toFile();
        server = new ZooKeeperServer(data, data, TICK_MILLIS);
        listener = listeners.get();
        listener.configure(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0, -1, secure);
        listener.startup(server);
        port = listener.getLocalPort();
    }

    void restartEmpty() throws Exception {
        close();
        generation++;
        start();
    }

    @Override
    public void close() throws IOException {
        listener.shutdown();
        server.getTxnLogFactory().close();
    }
}
