package io.clusterboost.scheduler.internal.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.scheduler.internal.store.NodeId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;

/** The queue as the ensemble has it, whatever a recipe believes. Thread-safe. */
public final class ZkQueue {

    private static final int SEQUENCE_DIGITS = 10;

    record Place(String path, NodeId node, long session) {}

    private final ZkTree tree;
    private final Map<String, Place> known = new ConcurrentHashMap<>();

    ZkQueue(ZkTree tree) {
        this.tree = tree;
    }

    public static List<String> inOrder(List<String> children) {
        return children.stream()
                .sorted(Comparator.comparing(child -> child.substring(Math.max(0, child.length() - SEQUENCE_DIGITS))))
                .toList();
    }

    /** One call, and one more for each place that is new. */
    List<Place> read() {
        return tree.call(client -> {
            List<String> children = inOrder(client.getChildren(tree.path(ZkTree.QUEUE), false));
            known.keySet().retainAll(children);
            List<Place> places = new ArrayList<>();
            for (String child : children) {
                placeOf(client, child).ifPresent(places::add);
            }
            return places;
        });
    }

    void removeAllOf(NodeId node) {
        read().stream()
                .filter(place -> place.node().equals(node))
                .forEach(place -> tree.attempt(List.of(Op.delete(place.path(), -1))));
    }

    private Optional<Place> placeOf(ZooKeeper client, String child) throws KeeperException, InterruptedException {
        Place place = known.get(child);
        if (place == null) {
            String path = tree.path(ZkTree.QUEUE, child);
            Stat stat = new Stat();
            try {
                place = new Place(
                        path,
                        new NodeId(new String(client.getData(path, false, stat), UTF_8)),
                        stat.getEphemeralOwner());
            } catch (KeeperException.NoNodeException left) {
                return Optional.empty();
            }
            known.put(child, place);
        }
        return Optional.of(place);
    }
}
