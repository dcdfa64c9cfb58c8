package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.election.Contest;
import io.clusterboost.scheduler.internal.zookeeper.ZkContest;
import io.clusterboost.scheduler.internal.zookeeper.ZkRecipe;
import io.clusterboost.scheduler.internal.zookeeper.ZkSession;
import io.clusterboost.scheduler.internal.zookeeper.ZkSettings;
import io.clusterboost.scheduler.internal.zookeeper.ZkTree;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.cli.AclParser;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.common.PathUtils;
import org.apache.zookeeper.data.ACL;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * What the ZooKeeper elections share. Candidates queue as ephemeral nodes. The first in the queue leads only while a
 * write of its own has lately succeeded, so it stops before the ensemble can expire its session.
 */
public abstract class AbstractZooKeeperElection extends AbstractLeaderElection {

    private @Nullable String connectString;
    private String rootPath = "/cluster-boost";
    private Duration sessionTimeout = Duration.ofSeconds(4);
    private @Nullable String digest;
    private List<String> acl = List.of();
    private Map<String, String> clientProperties = Map.of();

    AbstractZooKeeperElection() {}

    abstract ZkSession openSession(Runnable wake);

    abstract ZkRecipe newRecipe(ZkSession session, String path, Contest.Entrant entrant);

    /** The ensemble's servers, such as {@code zk1:2181,zk2:2181}. */
    public void setConnectString(String connectString) {
        this.connectString = connectString;
    }

    /** The parent of the election's own node. Defaults to {@code /cluster-boost}. */
    public void setRootPath(String rootPath) {
        this.rootPath = StringUtils.trimTrailingCharacter(rootPath.startsWith("/") ? rootPath : "/" + rootPath, '/');
    }

    /** How long a silent leader keeps its place, within the servers' bounds. Defaults to 4 seconds. */
    public void setSessionTimeout(Duration sessionTimeout) {
        Assert.isTrue(
                sessionTimeout.toSeconds() >= 1 && sessionTimeout.toDays() < 1,
                () -> "The session timeout must be between 1s and a day, not " + sessionTimeout);
        this.sessionTimeout = sessionTimeout;
    }

    /** Credentials for the digest scheme, as {@code user:password}. */
    public void setDigest(String digest) {
        Assert.isTrue(digest.indexOf(':') > 0, "The ZooKeeper digest must have the form user:password");
        this.digest = digest;
    }

    /**
     * Who may use the nodes that the election creates, each as {@code scheme:id:permissions}. Defaults to the creator
     * alone if there is a digest, else to anyone.
     */
    public void setAcl(List<String> acl) {
        Assert.isTrue(
                acl.stream().allMatch(entry -> entry.matches("[^:,]+:[^,]*:[cdrwa]+")),
                "Each ZooKeeper ACL must have the form scheme:id:permissions, such as sasl:billing:cdrwa");
        this.acl = List.copyOf(acl);
    }

    /** Settings of ZooKeeper's client under its own names, such as {@code zookeeper.client.secure} for TLS. */
    public void setClientProperties(Map<String, String> clientProperties) {
        this.clientProperties = Map.copyOf(clientProperties);
    }

    ZkSettings settings() {
        Assert.state(
                StringUtils.hasText(connectString),
                () -> getClass().getSimpleName() + " needs its connectString property");
        ZKClientConfig config = new ZKClientConfig();
        clientProperties.forEach(config::setProperty);
        List<ACL> standard = digest == null ? ZooDefs.Ids.OPEN_ACL_UNSAFE : ZooDefs.Ids.CREATOR_ALL_ACL;
        return new ZkSettings(
                connectString,
                sessionTimeout,
                digest,
                acl.isEmpty() ? standard : AclParser.parse(String.join(",", acl)),
                config);
    }

    @Override
    Contest newContest(Contest.Entrant entrant) {
        String path = rootPath + "/" + ZkTree.segment(entrant.election());
        PathUtils.validatePath(path);
        ZkSession session = openSession(entrant.wake());
        return new ZkContest(
                entrant, new ZkTree(session, path), newRecipe(session, path + "/" + ZkTree.QUEUE, entrant));
    }
}
