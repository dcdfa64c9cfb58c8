package io.clusterboost.audit.internal.records;

import io.clusterboost.audit.AuditItem;
import io.clusterboost.audit.AuditItemAccessor;
import io.clusterboost.audit.AuditService;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.ClusterTaskException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.Assert;

/** Reads the records of one tracking id, and says which of them will never be completed. */
public record AuditReader(
        Cluster cluster,
        AuditIndex index,
        AuditItemAccessor records,
        Class<? extends ClusterTask<List<String>, List<String>>> flushTask)
        implements AuditService {

    private static final Logger log = LoggerFactory.getLogger(AuditReader.class);
    private static final Duration FLUSH_TIMEOUT = Duration.ofSeconds(5);

    @Override
    public List<AuditItem> getItems(String trackingId) {
        Assert.notNull(trackingId, "The tracking id is null");
        flush(List.of());
        Map<String, AuditItem> items = new HashMap<>(records.networkGet(index.idsOf(trackingId)));
        List<AuditItem> open =
                items.values().stream().filter(AuditItems::isRunning).toList();
        if (!open.isEmpty()) {
            records.networkGet(notRunning(open)).forEach((id, latest) -> items.put(id, AuditItems.abandoned(latest)));
        }
        return items.values().stream()
                .sorted(Comparator.comparingLong(AuditItem::order))
                .toList();
    }

    /** A node that is in the cluster may have written a record's end while it was cut off, and so have lost it. */
    private Set<String> notRunning(List<AuditItem> open) {
        Map<String, ?> answers = flush(open.stream().map(AuditItem::id).toList());
        Set<String> live = cluster.getClusterGroup().nodes();
        return open.stream()
                .filter(item -> answers.get(item.nodeId()) instanceof List<?> running
                        ? !running.contains(item.id())
                        : !live.contains(item.nodeId()))
                .map(AuditItem::id)
                .collect(Collectors.toSet());
    }

    private Map<String, ?> flush(List<String> ids) {
        try {
            return cluster.withTimeout(FLUSH_TIMEOUT).runBean(flushTask, ids).byNode();
        } catch (ClusterTaskException partly) {
            log.debug("The latest audit records of some nodes may be missing", partly);
            return partly.getResults();
        }
    }
}
