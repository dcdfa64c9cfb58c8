package io.clusterboost.scheduler.internal.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** ZooKeeper's own client. A short disconnection keeps the session. */
public final class PlainSession implements ZkSession {

    private final ZkSettings settings;
    private final Runnable wake;
    private @Nullable ZooKeeper client;
    private long lastConnected;
    private boolean closed;

    public PlainSession(ZkSettings settings, Runnable wake) {
        this.settings = settings;
        this.wake = wake;
    }

    @Override
    public synchronized ZooKeeper client() throws IOException, InterruptedException {
        Assert.state(!closed, "The election is closed");
        if (client != null && client.getState().isConnected()) {
            lastConnected = System.nanoTime();
        } else if (client == null || !client.getState().isAlive() || isGivenUp()) {
            closeClient();
            client = new ZooKeeper(
                    settings.connectString(), settings.sessionTimeoutMillis(), event -> wake.run(), settings.config());
            lastConnected = System.nanoTime();
            String digest = settings.digest();
            if (digest != null) {
                client.addAuthInfo("digest", digest.getBytes(UTF_8));
            }
        }
        return client;
    }

    @Override
    public String resolve(String path) {
        return path;
    }

    @Override
    public void create(String path, byte[] data, CreateMode mode)
            throws IOException, InterruptedException, KeeperException {
        client().create(path, data, settings.acl(), mode);
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            closeClient();
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }

    /** An ensemble that has lost its data turns away a client that has seen more, and never says that it expired. */
    private boolean isGivenUp() {
        return System.nanoTime() - lastConnected > 2 * settings.sessionTimeout().toNanos();
    }

    private void closeClient() throws InterruptedException {
        if (client != null) {
            client.close();
        }
    }
}
