package io.clusterboost.ignite.internal.members;

import io.clusterboost.ignite.ClusterGroup;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The ids in a {@link ClusterGroup} whose nodes are meant to cover a repository, or some of its partitions. A call to it
 * tells the nodes so, and they divide those partitions among themselves.
 */
public final class CoveringNodes extends AbstractSet<String> {

    /** The header of a request that lists the partitions. */
    public static final String PARTITIONS = "clusterboost-partitions";

    /** The header that lists the nodes which divide them, where those are more than the call's own. */
    static final String AMONG = "clusterboost-among";

    /** The header that says which run of Ignite each of those nodes had when the call was made. */
    private static final String RUNS = "clusterboost-runs";

    private static final String ALL = "all";

    private final Set<String> ids;
    private final Map<String, String> headers;

    private CoveringNodes(Collection<String> ids, Map<String, String> headers) {
        this.ids = Collections.unmodifiableSet(new LinkedHashSet<>(ids));
        this.headers = headers;
    }

    public static ClusterGroup ofAll(Collection<String> ids) {
        return new ClusterGroup(new CoveringNodes(ids, Map.of(PARTITIONS, ALL)));
    }

    public static ClusterGroup of(Collection<String> ids, Set<Integer> partitions) {
        String listed = partitions.stream().map(String::valueOf).collect(Collectors.joining(","));
        return new ClusterGroup(new CoveringNodes(ids, Map.of(PARTITIONS, listed)));
    }

    /** One node of the group, with the share that it has in the group. */
    public static ClusterGroup oneOf(ClusterGroup group, String id) {
        Map<String, String> headers = new HashMap<>(headersOf(group));
        headers.put(AMONG, String.join(" ", group.nodes()));
        return new ClusterGroup(new CoveringNodes(List.of(id), headers));
    }

    /**
     * The group for one call. A node gets other partitions when it restarts Ignite, so shares from before and after that
     * would not add up.
     */
    public static ClusterGroup pinned(ClusterGroup group, Topology.View view) {
        Map<String, String> headers = new HashMap<>(headersOf(group));
        List<String> sharers = among(headers, List.copyOf(group.nodes()));
        if (!headers.containsKey(PARTITIONS) || headers.containsKey(RUNS) || sharers.size() == 1) {
            return group;
        }
        headers.put(
                RUNS,
                sharers.stream()
                        .map(view.members()::get)
                        .filter(Objects::nonNull)
                        .map(CoveringNodes::runOf)
                        .collect(Collectors.joining(" ")));
        return new ClusterGroup(new CoveringNodes(group.nodes(), headers));
    }

    /** Whether the member is not the one that the call was {@linkplain #pinned pinned} to. */
    public static boolean hasRestarted(Member member, Map<String, String> headers) {
        String runs = headers.get(RUNS);
        return runs != null && !runs.contains(runOf(member));
    }

    public static Map<String, String> headersOf(ClusterGroup group) {
        return group.nodes() instanceof CoveringNodes sharers ? sharers.headers : Map.of();
    }

    public static List<String> among(Map<String, String> headers, List<String> called) {
        String among = headers.get(AMONG);
        return among == null ? called : List.of(among.split(" ", -1));
    }

    public static IntPredicate parse(String partitions) {
        if (partitions.equals(ALL)) {
            return partition -> true;
        }
        return Stream.of(partitions.split(",", -1)).map(Integer::valueOf).collect(Collectors.toSet())::contains;
    }

    @Override
    public Iterator<String> iterator() {
        return ids.iterator();
    }

    @Override
    public int size() {
        return ids.size();
    }

    private static String runOf(Member member) {
        return member.igniteNode().id().toString();
    }
}
