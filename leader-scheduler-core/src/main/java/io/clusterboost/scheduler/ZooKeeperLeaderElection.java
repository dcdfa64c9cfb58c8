package io.clusterboost.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.scheduler.internal.election.Contest;
import io.clusterboost.scheduler.internal.zookeeper.PlainSession;
import io.clusterboost.scheduler.internal.zookeeper.ZkQueue;
import io.clusterboost.scheduler.internal.zookeeper.ZkRecipe;
import io.clusterboost.scheduler.internal.zookeeper.ZkSession;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Watcher;

/** The plain election recipe on ZooKeeper's own client, with no Curator: each candidate watches the one before it. */
public final class ZooKeeperLeaderElection extends AbstractZooKeeperElection {

    public ZooKeeperLeaderElection() {}

    @Override
    ZkSession openSession(Runnable wake) {
        return new PlainSession(settings(), wake);
    }

    @Override
    ZkRecipe newRecipe(ZkSession session, String path, Contest.Entrant entrant) {
        return new Plain(session, path, entrant);
    }

    private static final class Plain implements ZkRecipe {

        private final ZkSession session;
        private final String path;
        private final byte[] id;
        private final Watcher watcher;
        private String prefix = "";
        private volatile boolean changed;
        private boolean first;

        Plain(ZkSession session, String path, Contest.Entrant entrant) {
            this.session = session;
            this.path = path;
            this.id = entrant.node().value().getBytes(UTF_8);
            this.watcher = event -> {
                changed = true;
                entrant.wake().run();
            };
        }

        @Override
        public void join() throws Exception {
            prefix = UUID.randomUUID() + "-";
            changed = true;
            session.create(path + "/" + prefix, id, CreateMode.EPHEMERAL_SEQUENTIAL);
        }

        @Override
        public boolean hasTurn() throws Exception {
            if (changed) {
                changed = false;
                boolean watching = false;
                try {
                    while (!watching) {
                        watching = findPlace();
                    }
                } finally {
                    if (!watching) {
                        changed = true;
                    }
                }
            }
            return first;
        }

        @Override
        public void leave() {
            first = false;
        }

        /** False if the node before this one went away before it could be watched. */
        private boolean findPlace() throws Exception {
            List<String> queue = ZkQueue.inOrder(session.client().getChildren(path, false));
            int place = IntStream.range(0, queue.size())
                    .filter(index -> queue.get(index).startsWith(prefix))
                    .findFirst()
                    .orElse(-1);
            first = place == 0;
            return place <= 0 || session.client().exists(path + "/" + queue.get(place - 1), watcher) != null;
        }
    }
}
