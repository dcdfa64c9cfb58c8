package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.election.Contest;
import io.clusterboost.scheduler.internal.zookeeper.ZkRecipe;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.leader.LeaderSelector;
import org.apache.curator.framework.recipes.leader.LeaderSelectorListenerAdapter;
import org.jspecify.annotations.Nullable;

/** A ZooKeeper election on Curator's {@link LeaderSelector}. */
public final class CuratorLeaderSelector extends AbstractCuratorElection {

    public CuratorLeaderSelector() {}

    @Override
    ZkRecipe newRecipe(CuratorFramework client, String path, Contest.Entrant entrant) {
        return new Selector(client, path, entrant);
    }

    private static final class Selector extends LeaderSelectorListenerAdapter implements ZkRecipe {

        private final Supplier<LeaderSelector> selectors;
        private final Contest.Entrant entrant;
        private @Nullable LeaderSelector selector;

        Selector(CuratorFramework client, String path, Contest.Entrant entrant) {
            this.selectors = () -> new LeaderSelector(client, path, this);
            this.entrant = entrant;
        }

        @Override
        public void join() {
            selector = selectors.get();
            selector.setId(entrant.node().value());
            selector.autoRequeue();
            selector.start();
        }

        @Override
        public boolean hasTurn() {
            return selector != null && selector.hasLeadership();
        }

        @Override
        public void leave() {
            if (selector != null) {
                selector.close();
                selector = null;
            }
        }

        /** Holds the lock until Curator interrupts this thread: on leaving, or when the connection is in doubt. */
        @Override
        public void takeLeadership(CuratorFramework client) throws InterruptedException {
            entrant.wake().run();
            try {
                new CountDownLatch(1).await();
            } finally {
                entrant.lease().revoke();
                entrant.wake().run();
            }
        }
    }
}
