package io.clusterboost.scheduler.internal.zookeeper;

import io.clusterboost.scheduler.internal.election.Contest;
import io.clusterboost.scheduler.internal.election.Lease;
import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.store.StoreClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import org.springframework.dao.DataAccessException;

/**
 * Turns a recipe's turn into a lease. It trusts no recipe: a node leads once the ensemble shows its place first and
 * owned by its live session, and it queues afresh when recipe and ensemble go on disagreeing.
 */
public final class ZkContest implements Contest {

    private static final Log log = LogFactory.getLog(ZkContest.class);
    private static final Duration LONGEST_ROUND = Duration.ofSeconds(1);
    private static final Duration LONGEST_DISAGREEMENT = Duration.ofSeconds(3);

    private final Entrant entrant;
    private final Lease lease;
    private final ZkTree tree;
    private final ZkQueue queue;
    private final ZkRecipe recipe;
    private final StoreClock clock = new StoreClock(System::nanoTime);
    private final ZkFireStore store;
    private final String ownNode;
    private final Watcher onPlaceDeleted;
    private boolean installed;
    private boolean joined;
    private long joinedSession;
    private long ownNodeSession = -1;
    private long agreedNanos;

    public ZkContest(Entrant entrant, ZkTree tree, ZkRecipe recipe) {
        this.entrant = entrant;
        this.lease = entrant.lease();
        this.tree = tree;
        this.queue = new ZkQueue(tree);
        this.recipe = recipe;
        this.store = new ZkFireStore(tree, clock);
        this.ownNode = ZkTree.NODES + "/" + ZkTree.segment(entrant.node().value());
        this.onPlaceDeleted = event -> {
            if (event.getType() == Watcher.Event.EventType.NodeDeleted && store.isLeadersPlace(event.getPath())) {
                lease.revoke();
                entrant.wake().run();
            }
        };
    }

    @Override
    public void prepare() {
        try {
            round(false);
            store.readAll();
        } catch (DataAccessException failure) {
            tree.refuseIfLasting(failure);
            log.debug("ZooKeeper is out of reach at start-up; the rounds keep trying", failure);
        }
    }

    @Override
    public Duration round(boolean candidate) {
        try {
            if (!installed) {
                tree.install();
                installed = true;
            }
            return tree.call(client -> round(client, candidate));
        } catch (DataAccessException failure) {
            installed = false;
            throw failure;
        }
    }

    @Override
    public void resign() {
        tree.call(client -> {
            leave();
            return true;
        });
    }

    @Override
    public Optional<NodeId> leader() {
        return queue.read().stream().findFirst().map(ZkQueue.Place::node);
    }

    @Override
    public FireStore store() {
        return store;
    }

    @Override
    public void close() {
        try {
            // The session may be the application's, and live on.
            tree.attempt(List.of(Op.delete(tree.path(ownNode), -1)));
        } finally {
            tree.close();
        }
    }

    private Duration round(ZooKeeper client, boolean candidate) throws Exception {
        if (lease.term().isPresent()) {
            renew(client);
        }
        if (lease.term().isEmpty()) {
            heartbeat(client);
            if (candidate) {
                contend(client);
            } else if (!joined && joinedSession != 0) {
                leave();
            }
        }
        return Duration.ofMillis(Math.min(LONGEST_ROUND.toMillis(), client.getSessionTimeout() / 4));
    }

    /** A write, since a server that is cut off from its ensemble still answers reads. */
    private void renew(ZooKeeper client) throws Exception {
        long asked = System.nanoTime();
        if (client.getSessionId() == joinedSession
                && recipe.hasTurn()
                && touch(client, List.of(store.leadersPlaceExists()))) {
            lease.extend(asked, leaseLength(client));
            agreedNanos = asked;
        } else {
            lease.revoke();
        }
    }

    /** The node of an earlier session is replaced, or its expiry would end a term that began since. */
    private void heartbeat(ZooKeeper client) throws KeeperException, InterruptedException {
        if (client.getSessionId() != ownNodeSession || !touch(client, List.of())) {
            tree.install();
            tree.attempt(List.of(Op.delete(tree.path(ownNode), -1)));
            tree.create(ownNode, new byte[0], CreateMode.EPHEMERAL);
            touch(client, List.of());
            ownNodeSession = client.getSessionId();
        }
    }

    private boolean touch(ZooKeeper client, List<Op> conditions) throws KeeperException, InterruptedException {
        List<Op> operations = new ArrayList<>(conditions);
        operations.add(0, Op.setData(tree.path(ownNode), new byte[0], -1));
        long asked = System.nanoTime();
        try {
            clock.sample(
                    ((OpResult.SetDataResult) client.multi(operations).get(0))
                            .getStat()
                            .getMtime(),
                    asked);
            return true;
        } catch (KeeperException.NoNodeException gone) {
            return false;
        }
    }

    private void contend(ZooKeeper client) throws Exception {
        if (!joined || client.getSessionId() != joinedSession) {
            rejoin(client);
        }
        boolean turn = recipe.hasTurn();
        List<ZkQueue.Place> places = queue.read();
        List<ZkQueue.Place> own = places.stream()
                .filter(place -> place.node().equals(entrant.node()))
                .toList();
        boolean placed = own.size() == 1 && own.get(0).session() == client.getSessionId();
        if (placed && turn == own.get(0).equals(places.get(0))) {
            agreedNanos = System.nanoTime();
            if (turn) {
                beginTerm(client, own.get(0).path());
            }
        } else if (System.nanoTime() - agreedNanos > LONGEST_DISAGREEMENT.toNanos()) {
            rejoin(client);
        }
    }

    private void beginTerm(ZooKeeper client, String place) throws KeeperException, InterruptedException {
        Stat stat = new Stat();
        long term = lease.termAfter(ZkTree.number(client.getData(tree.path(ZkTree.TERM), false, stat)), clock.millis());
        long asked = System.nanoTime();
        if (touch(
                client,
                List.of(
                        Op.check(place, -1),
                        Op.setData(tree.path(ZkTree.TERM), ZkTree.bytes(term), stat.getVersion())))) {
            store.leadFrom(place);
            lease.grant(term, asked, leaseLength(client));
            if (client.exists(place, onPlaceDeleted) == null) {
                lease.revoke();
            }
        }
    }

    private void rejoin(ZooKeeper client) throws Exception {
        leave();
        joinedSession = client.getSessionId();
        agreedNanos = System.nanoTime();
        recipe.join();
        joined = true;
        entrant.wake().run();
    }

    private void leave() throws Exception {
        joined = false;
        recipe.leave();
        queue.removeAllOf(entrant.node());
        joinedSession = 0;
    }

    private static Duration leaseLength(ZooKeeper client) {
        return Duration.ofMillis(client.getSessionTimeout() * 3L / 4);
    }
}
