package io.clusterboost.benchmarks.scheduler;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** One ZooKeeper server on loopback, with the tick of its sample configuration. Arguments: folder, port. */
public final class ZooKeeperProcess {

    private static final int TICK_MILLIS = 2000;

    private ZooKeeperProcess() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        File data = new File(arguments[0]);
        ServerCnxnFactory listener = ServerCnxnFactory.createFactory(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[1])), 0);
        listener.startup(new ZooKeeperServer(data, data, TICK_MILLIS));
        System.out.println("listening " + listener.getLocalPort());
        listener.join();
    }
}
