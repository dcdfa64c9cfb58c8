package io.clusterboost.scheduler.internal.boot;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.scheduler.AbstractCuratorElection;
import io.clusterboost.scheduler.AbstractLeaderElection;
import io.clusterboost.scheduler.AbstractZooKeeperElection;
import io.clusterboost.scheduler.CuratorLeaderLatch;
import io.clusterboost.scheduler.CuratorLeaderSelector;
import io.clusterboost.scheduler.ZooKeeperLeaderElection;
import java.util.HashMap;
import java.util.Map;
import org.apache.curator.framework.CuratorFramework;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Builds a ZooKeeper election from properties. It is loaded only once its libraries are known to be there. */
public final class ZooKeeperElections {

    private ZooKeeperElections() {}

    public static AbstractLeaderElection create(LeaderProperties.Zookeeper properties, BeanFactory beans) {
        AbstractZooKeeperElection election = switch (properties.recipe()) {
            case LATCH -> new CuratorLeaderLatch();
            case SELECTOR -> new CuratorLeaderSelector();
            case PLAIN -> new ZooKeeperLeaderElection();
        };
        String connectString = properties.connectString();
        if (StringUtils.hasText(connectString)) {
            election.setConnectString(connectString);
        } else if (election instanceof AbstractCuratorElection curated) {
            curated.setCuratorFramework(beans.getBean(CuratorFramework.class));
        } else {
            throw new SetupException(
                    "The plain ZooKeeper recipe does not use the CuratorFramework bean.",
                    "Set leader.zookeeper.connect-string, or choose another leader.zookeeper.recipe.");
        }
        election.setRootPath(properties.rootPath());
        election.setSessionTimeout(properties.sessionTimeout());
        election.setAcl(properties.acl());
        Assert.state(
                (properties.username() == null) == (properties.password() == null),
                "Set both leader.zookeeper.username and leader.zookeeper.password, or neither");
        if (properties.username() != null) {
            election.setDigest(properties.username() + ":" + properties.password());
        }
        Map<String, String> client = new HashMap<>(properties.tls().asClientProperties());
        client.putAll(properties.clientProperties());
        election.setClientProperties(client);
        return election;
    }
}
