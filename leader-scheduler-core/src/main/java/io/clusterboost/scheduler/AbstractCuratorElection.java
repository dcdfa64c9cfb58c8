package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.election.Contest;
import io.clusterboost.scheduler.internal.zookeeper.CuratorSession;
import io.clusterboost.scheduler.internal.zookeeper.ZkRecipe;
import io.clusterboost.scheduler.internal.zookeeper.ZkSession;
import org.apache.curator.framework.CuratorFramework;
import org.jspecify.annotations.Nullable;

/** A ZooKeeper election on one of Curator's recipes, with a client of its own or the application's. */
public abstract class AbstractCuratorElection extends AbstractZooKeeperElection {

    private @Nullable CuratorFramework curator;

    AbstractCuratorElection() {}

    abstract ZkRecipe newRecipe(CuratorFramework client, String path, Contest.Entrant entrant);

    /** Uses this client in place of the connection properties, and leaves it open. Its session timeout then counts. */
    public void setCuratorFramework(CuratorFramework curator) {
        this.curator = curator;
    }

    @Override
    ZkSession openSession(Runnable wake) {
        return curator != null
                ? new CuratorSession(curator, false, wake)
                : new CuratorSession(CuratorSession.newClient(settings()), true, wake);
    }

    @Override
    ZkRecipe newRecipe(ZkSession session, String path, Contest.Entrant entrant) {
        return newRecipe(((CuratorSession) session).curator(), path, entrant);
    }
}
