package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.ClusterGroup;
import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.NodeLeftException;
import io.clusterboost.ignite.internal.members.CoveringNodes;
import io.clusterboost.ignite.internal.members.Member;
import io.clusterboost.ignite.internal.members.Membership;
import io.clusterboost.ignite.internal.members.Topology;
import io.clusterboost.ignite.internal.tasks.TaskRequest;
import io.clusterboost.ignite.internal.tasks.TaskRunner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.apache.ignite.cluster.ClusterTopologyException;
import org.apache.ignite.internal.processors.affinity.AffinityTopologyVersion;
import org.apache.ignite.internal.processors.affinity.GridAffinityFunctionContextImpl;
import org.apache.ignite.internal.processors.cache.GridCacheContext;
import org.jspecify.annotations.Nullable;

/**
 * Says which node a partition's entries are local to. Ignite's owners include nodes that take no tasks yet or any more,
 * and change during a call. So the nodes of a call divide the partitions as Ignite would if there were no others, and
 * read from afar what they do not hold. While no node comes or goes, that is exactly what they hold.
 */
public final class LocalShares {

    /** A node keeps its id when it restarts Ignite, but gets other partitions. So a division is that of these members. */
    private record Division(List<Member> members, List<String> owners) {}

    private final Topology topology;
    private final Membership membership;
    private final TaskRunner runner;
    private volatile @Nullable Division last;

    public LocalShares(Topology topology, Membership membership, TaskRunner runner) {
        this.topology = topology;
        this.membership = membership;
        this.runner = runner;
    }

    /** The partitions that are local to this thread. */
    IntPredicate local(CacheHandle handle) {
        GridCacheContext<?, ?> cache = handle.context();
        AffinityTopologyVersion version = cache.shared().exchange().readyAffinityVersion();
        IntPredicate primary = partition -> cache.affinity().primaryByPartition(cache.localNode(), partition, version);
        TaskRequest call = runner.currentRequest().orElse(null);
        String divided = call == null ? null : call.headers().get(CoveringNodes.PARTITIONS);
        if (call == null || divided == null) {
            return primary;
        }
        IntPredicate isDivided = CoveringNodes.parse(divided);
        List<String> owners = divide(handle, CoveringNodes.among(call.headers(), call.nodes()), call.headers());
        String own = Member.idOf(cache.localNode());
        return partition -> (isDivided.test(partition) && !owners.isEmpty())
                ? owners.get(partition).equals(own)
                : primary.test(partition);
    }

    ClusterGroup holders(CacheHandle handle) {
        return CoveringNodes.ofAll(candidates(handle));
    }

    ClusterGroup owners(CacheHandle handle, Set<Object> keys) {
        Set<Integer> partitions =
                keys.stream().map(handle.affinity()::partition).collect(Collectors.toSet());
        try {
            List<String> owners = divide(handle, candidates(handle), Map.of());
            return CoveringNodes.of(partitions.stream().map(owners::get).toList(), partitions);
        } catch (NodeLeftException justNow) {
            throw new ClusterTopologyException("A node left while the owners were found", justNow);
        }
    }

    /** The nodes with the cache that take tasks; all with the cache if none does. */
    private List<String> candidates(CacheHandle handle) {
        List<String> holders = topology.view().members().values().stream()
                .filter(member -> holds(handle, member))
                .map(member -> member.node().id())
                .toList();
        if (holders.isEmpty()) {
            throw new ClusterTopologyException("No node has the cache");
        }
        List<String> started = membership.startedNodes().stream()
                .map(ClusterNode::id)
                .filter(holders::contains)
                .toList();
        return started.isEmpty() ? holders : started;
    }

    /** Each partition's owner among these nodes; empty if none of them has the cache. */
    private List<String> divide(CacheHandle handle, List<String> ids, Map<String, String> headers) {
        Map<String, Member> present = topology.view().members();
        List<Member> members = new ArrayList<>();
        ids.forEach(id -> members.add(Optional.ofNullable(present.get(id))
                .filter(member -> !CoveringNodes.hasRestarted(member, headers))
                .orElseThrow(() -> new NodeLeftException(id))));
        Division known = last;
        if (known != null && known.members().equals(members)) {
            return known.owners();
        }
        var nodes = members.stream()
                .filter(member -> holds(handle, member))
                .map(Member::igniteNode)
                .sorted(Comparator.comparingLong(org.apache.ignite.cluster.ClusterNode::order))
                .toList();
        if (nodes.isEmpty()) {
            return List.of();
        }
        var configuration = handle.context().config();
        List<String> owners = configuration
                .getAffinity()
                .assignPartitions(new GridAffinityFunctionContextImpl(
                        nodes,
                        null,
                        null,
                        handle.context().affinity().affinityTopologyVersion(),
                        configuration.getBackups()))
                .stream()
                .map(copies -> Member.idOf(copies.get(0)))
                .toList();
        last = new Division(members, owners);
        return owners;
    }

    private static boolean holds(CacheHandle handle, Member member) {
        return handle.context().group().nodeFilter().apply(member.igniteNode());
    }
}
