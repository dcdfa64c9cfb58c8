package io.clusterboost.scheduler;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.apache.zookeeper.server.NettyServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.auth.X509AuthenticationProvider;

/** A real ZooKeeper server on loopback. */
final class Ensemble implements AutoCloseable {

    private static final int TICK_MILLIS = 500;

    private final Path folder;

    private final boolean secure;
    private ServerCnxnFactory listener;
    private ZooKeeperServer server;
    private int port;
    private int generation;

    Ensemble(Path folder) throws Exception {
        this(folder, false);
    }

    private Ensemble(Path folder, boolean secure) throws Exception {
        this.folder = folder;

        this.secure = secure;
        start();
    }

    /** A server that speaks only TLS, with the keys that the system properties name. */
    public static void main(String[] arguments) throws Exception {
        System.setProperty(ServerCnxnFactory.ZOOKEEPER_SERVER_CNXN_FACTORY, NettyServerCnxnFactory.class.getName());
        System.setProperty("zookeeper.authProvider.x509", X509AuthenticationProvider.class.getName());
        Ensemble ensemble = new Ensemble(Path.of(arguments[0]), true);
        System.out.println("listening " + ensemble.port());
        Thread.currentThread().join();
    }

    int port() {
        return port;
    }

    String connectString() {
        return "127.0.0.1:" + port;
    }

    void start() throws Exception {
        File data = folder.resolve("data" + generation).toFile();
        server = new ZooKeeperServer(data, data, TICK_MILLIS);
        listener = ServerCnxnFactory.createFactory();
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
