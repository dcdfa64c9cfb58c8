package io.clusterboost.scheduler;

class ZooKeeperLeaderElectionIT extends ZooKeeperContract {

    @Override
    AbstractZooKeeperElection newElection() {
        return new ZooKeeperLeaderElection();
    }
}
