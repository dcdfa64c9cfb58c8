package io.clusterboost.scheduler;

import static io.clusterboost.scheduler.Patience.eventually;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

abstract class ZooKeeperContract extends ElectionContract {

    private Ensemble ensemble;

    abstract AbstractZooKeeperElection newElection();

    @BeforeAll
    void startServer(@TempDir Path folder) throws Exception {
        ensemble = new Ensemble(folder);
    }

    @AfterAll
    void stopServer() throws IOException {
        ensemble.close();
    }

    @Test
    void recoversWhenItsNodesAreDeletedUnderALiveSession() throws Exception {
        Contender node = joinAndLead(port());
        long term = node.election().getTerm().orElseThrow();
        try (CuratorFramework operator =
                CuratorFrameworkFactory.newClient(ensemble.connectString(), new RetryOneTime(100))) {
            operator.start();
            operator.delete().deletingChildrenIfNeeded().forPath("/cluster-boost");
        }
        eventually().until(() -> node.election().getTerm().orElse(0) > term);
        eventually().until(() -> node.scheduler().getTasks().get(0).lastFire() != null);
    }

    @Override
    AbstractLeaderElection newElection(int port) {
        AbstractZooKeeperElection election = newElection();
        election.setConnectString("127.0.0.1:" + port);
        election.setSessionTimeout(LEASE);
        return election;
    }

    @Override
    int port() {
        return ensemble.port();
    }

    @Override
    void stopStore() throws IOException {
        ensemble.close();
    }

    @Override
    void startStore() throws Exception {
        ensemble.start();
    }

    @Override
    void wipeStore() throws Exception {
        ensemble.restartEmpty();
    }
}
