package io.clusterboost.ignite;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One result per node, in the order of the group. Unmodifiable; a result may be null. */
public final class ClusterResults<R extends @Nullable Object> extends AbstractList<R> {

    private final Map<String, R> byNode;
    private final List<R> results;
    private final String trackingId;

    public ClusterResults(Map<String, R> byNode, String trackingId) {
        this.byNode = Collections.unmodifiableMap(byNode);
        this.results = new ArrayList<>(byNode.values());
        this.trackingId = trackingId;
    }

    /** The results by node id. */
    public Map<String, R> byNode() {
        return byNode;
    }

    /** The id under which the call is audited. */
    public String getTrackingId() {
        return trackingId;
    }

    @Override
    public R get(int index) {
        return results.get(index);
    }

    @Override
    public int size() {
        return results.size();
    }
}
