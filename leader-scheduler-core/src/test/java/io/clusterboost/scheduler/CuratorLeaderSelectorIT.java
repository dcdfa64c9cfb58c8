package io.clusterboost.scheduler;

class CuratorLeaderSelectorIT extends ZooKeeperContract {

    @Override
    AbstractZooKeeperElection newElection() {
        return new CuratorLeaderSelector();
    }
}
