package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.election.Contest;
import io.clusterboost.scheduler.internal.zookeeper.ZkRecipe;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.leader.LeaderLatchListener;
import org.jspecify.annotations.Nullable;

/** A ZooKeeper election on Curator's {@link LeaderLatch}. */
public final class CuratorLeaderLatch extends AbstractCuratorElection {

    public CuratorLeaderLatch() {}

    @Override
    ZkRecipe newRecipe(CuratorFramework client, String path, Contest.Entrant entrant) {
        return new Latch(client, path, entrant);
    }

    private static final class Latch implements ZkRecipe, LeaderLatchListener {

        private final Supplier<LeaderLatch> latches;
        private final Runnable wake;
        private @Nullable LeaderLatch latch;

        Latch(CuratorFramework client, String path, Contest.Entrant entrant) {
            this.latches = () -> new LeaderLatch(client, path, entrant.node().value());
            this.wake = entrant.wake();
        }

        @Override
        public void join() throws Exception {
            latch = latches.get();
            latch.addListener(this);
            latch.start();
        }

        @Override
        public boolean hasTurn() {
            return latch != null && latch.hasLeadership();
        }

        @Override
        public void leave() throws IOException {
            LeaderLatch leaving = latch;
            latch = null;
            if (leaving != null) {
                leaving.close();
            }
        }

        @Override
        public void isLeader() {
            wake.run();
        }

        @Override
        public void notLeader() {
            wake.run();
        }
    }
}
