package io.clusterboost.scheduler;

class CuratorLeaderLatchIT extends ZooKeeperContract {

    @Override
    AbstractZooKeeperElection newElection() {
        return new CuratorLeaderLatch();
    }
}
