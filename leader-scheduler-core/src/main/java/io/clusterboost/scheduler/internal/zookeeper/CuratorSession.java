package io.clusterboost.scheduler.internal.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.api.ACLProvider;
import org.apache.curator.framework.imps.CuratorFrameworkState;
import org.apache.curator.framework.state.ConnectionStateListener;
import org.apache.curator.retry.RetryOneTime;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.springframework.util.StringUtils;

/** A Curator client: the election's own, or the application's with its namespace, ACLs and session timeout. */
public final class CuratorSession implements ZkSession {

    private final CuratorFramework curator;
    private final boolean owned;
    private final ConnectionStateListener listener;

    public CuratorSession(CuratorFramework curator, boolean owned, Runnable wake) {
        this.curator = curator;
        this.owned = owned;
        this.listener = (client, state) -> wake.run();
        curator.getConnectionStateListenable().addListener(listener);
        if (curator.getState() == CuratorFrameworkState.LATENT) {
            curator.start();
        }
    }

    /** Retries little, since the election's next round is the retry. */
    public static CuratorFramework newClient(ZkSettings settings) {
        CuratorFrameworkFactory.Builder builder = CuratorFrameworkFactory.builder()
                .connectString(settings.connectString())
                .sessionTimeoutMs(settings.sessionTimeoutMillis())
                .connectionTimeoutMs(settings.sessionTimeoutMillis())
                .retryPolicy(new RetryOneTime(100))
                .ensembleTracker(false)
                .zkClientConfig(settings.config())
                .aclProvider(new FixedAcl(settings.acl()));
        String digest = settings.digest();
        return (digest == null ? builder : builder.authorization("digest", digest.getBytes(UTF_8))).build();
    }

    public CuratorFramework curator() {
        return curator;
    }

    @Override
    public ZooKeeper client() throws Exception {
        return curator.getZookeeperClient().getZooKeeper();
    }

    @Override
    public String resolve(String path) {
        return StringUtils.hasLength(curator.getNamespace()) ? "/" + curator.getNamespace() + path : path;
    }

    @Override
    public void create(String path, byte[] data, CreateMode mode) throws Exception {
        curator.create().creatingParentsIfNeeded().withMode(mode).forPath(path, data);
    }

    @Override
    public void close() {
        curator.getConnectionStateListenable().removeListener(listener);
        if (owned) {
            curator.close();
        }
    }

    private record FixedAcl(List<ACL> acl) implements ACLProvider {
        @Override
        public List<ACL> getDefaultAcl() {
            return acl;
        }

        @Override
        public List<ACL> getAclForPath(String path) {
            return acl;
        }
    }
}
