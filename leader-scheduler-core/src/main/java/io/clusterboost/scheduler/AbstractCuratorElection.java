package io.clusterboost.scheduler;

import org.apache.curator.framework.CuratorFramework;
import org.jspecify.annotations.Nullable;

/** A ZooKeeper election on one of Curator's recipes, with a client of its own or the application's. */
public abstract class AbstractCuratorElection extends AbstractZooKeeperElection {

    private @Nullable CuratorFramework curator;

    AbstractCuratorElection() {}

    abstract Recipe newRecipe(CuratorFramework client, String path, Contest.Entrant entrant);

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
    Recipe newRecipe(ZkSession session, String path, Contest.Entrant entrant) {
        return newRecipe(((CuratorSession) session).curator(), path, entrant);
    }
}
