package io.clusterboost.scheduler.internal.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.store.StoreClock;
import io.clusterboost.scheduler.internal.store.TaskOffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;

/** Tasks' records as children of {@code tasks}. A leader's write succeeds only while its place in the queue exists. */
final class ZkFireStore implements FireStore {

    private final ZkTree tree;
    private final StoreClock clock;
    private volatile String leadersPlace = "/";

    ZkFireStore(ZkTree tree, StoreClock clock) {
        this.tree = tree;
        this.clock = clock;
    }

    void leadFrom(String place) {
        leadersPlace = place;
    }

    boolean isLeadersPlace(String path) {
        return leadersPlace.equals(path);
    }

    Op leadersPlaceExists() {
        return Op.check(leadersPlace, -1);
    }

    @Override
    public long now() {
        return clock.millis();
    }

    @Override
    public Control control() {
        Stat stat = new Stat();
        byte[] data = tree.call(client -> client.getData(tree.path(ZkTree.CONTROL), false, stat));
        return new Control(stat.getVersion(), ZkTree.number(data));
    }

    @Override
    public boolean replace(Control next) {
        return tree.attempt(List.of(
                Op.setData(tree.path(ZkTree.CONTROL), ZkTree.bytes(next.pausedUntil()), (int) next.revision())));
    }

    @Override
    public List<Entry> readAll() {
        // A reply has a limit on its size, and an offer may be long.
        Map<Boolean, List<String>> offers =
                children(ZkTree.TASKS).stream().collect(Collectors.partitioningBy(TaskOffer::isKey));
        return Stream.concat(
                        Ledger.batches(offers.getOrDefault(false, List.of())).stream(),
                        offers.getOrDefault(true, List.of()).stream().map(List::of))
                .flatMap(keys -> read(keys).stream())
                .toList();
    }

    @Override
    public List<Entry> read(List<String> keys) {
        List<OpResult> results = tree.call(client ->
                client.multi(keys.stream().map(key -> Op.getData(path(key))).toList()));
        List<Entry> entries = new ArrayList<>();
        for (int index = 0; index < keys.size(); index++) {
            if (results.get(index) instanceof OpResult.GetDataResult found) {
                entries.add(
                        new Entry(keys.get(index), found.getStat().getVersion(), new String(found.getData(), UTF_8)));
            } else if (results.get(index) instanceof OpResult.ErrorResult error
                    && error.getErr() != KeeperException.Code.NONODE.intValue()) {
                throw new DataAccessResourceFailureException(
                        "ZooKeeper: " + KeeperException.Code.get(error.getErr()) + " for " + path(keys.get(index)));
            }
        }
        return entries;
    }

    @Override
    public boolean write(List<Entry> entries, @Nullable Fence fence) {
        List<Op> operations = new ArrayList<>();
        if (fence != null) {
            operations.add(leadersPlaceExists());
            operations.add(Op.check(tree.path(ZkTree.CONTROL), (int) fence.revision()));
        }
        entries.stream()
                .filter(entry -> entry.version() != ABSENT)
                .forEach(entry -> operations.add(
                        Op.setData(path(entry.key()), entry.text().getBytes(UTF_8), (int) entry.version())));
        return (operations.isEmpty() || tree.attempt(operations))
                && entries.stream().filter(entry -> entry.version() == ABSENT).allMatch(this::create);
    }

    @Override
    public void delete(Entry entry) {
        tree.attempt(List.of(Op.delete(path(entry.key()), (int) entry.version())));
    }

    @Override
    public Set<NodeId> liveNodes() {
        return children(ZkTree.NODES).stream().map(NodeId::new).collect(Collectors.toSet());
    }

    private boolean create(Entry entry) {
        return tree.create(
                ZkTree.TASKS + "/" + ZkTree.segment(entry.key()), entry.text().getBytes(UTF_8), CreateMode.PERSISTENT);
    }

    private List<String> children(String step) {
        return tree.call(client -> client.getChildren(tree.path(step), false)).stream()
                .map(ZkTree::text)
                .toList();
    }

    private String path(String key) {
        return tree.path(ZkTree.TASKS, ZkTree.segment(key));
    }
}
