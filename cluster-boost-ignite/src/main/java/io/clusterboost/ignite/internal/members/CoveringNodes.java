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
}
