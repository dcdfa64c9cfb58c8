package io.clusterboost.audit;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterTaskException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.Assert;

/** Reads the records of one tracking id, and says which of them will never be completed. */
record AuditReader(Cluster cluster, AuditIndex index, AuditItemAccessor records) implements AuditService {

    private static final Logger log = LoggerFactory.getLogger(AuditReader.class);
    private static final Duration FLUSH_TIMEOUT = Duration.ofSeconds(5);

    @Override
    public List<AuditItem> getItems(String trackingId) {
        Assert.notNull(trackingId, "The tracking id is null");
        try {
            cluster.withTimeout(FLUSH_TIMEOUT).executeBean(AuditFlush.class);
        } catch (ClusterTaskException partly) {
            log.debug("The latest audit records of some nodes may be missing", partly);
        }
        return settle(
                records.networkGet(index.idsOf(trackingId)).values(),
                cluster.getClusterGroup().nodes());
    }

    static List<AuditItem> settle(Collection<AuditItem> stored, Set<String> liveNodes) {
        List<AuditItem> ordered = new ArrayList<>(stored);
        ordered.sort(Comparator.comparingLong(AuditItem::order));
        List<AuditItem> items = new ArrayList<>();
        for (AuditItem item : ordered) {
            AuditStatus status = item.taskInfo().status();
            if (status == AuditStatus.RUNNING && !liveNodes.contains(item.nodeId())) {
                items.add(item.with(item.taskInfo().abandoned()));
            } else if (status != AuditStatus.NODE_LEFT || ordered.stream().noneMatch(own -> answers(own, item))) {
                items.add(item);
            }
        }
        return List.copyOf(items);
    }

    /** The caller's note of a node that left is needed only if that node made no record of the run itself. */
    private static boolean answers(AuditItem own, AuditItem note) {
        return own.taskInfo().status() != AuditStatus.NODE_LEFT
                && own.order() >= note.order()
                && own.nodeId().equals(note.nodeId())
                && own.taskInfo().beanName().equals(note.taskInfo().beanName());
    }
}
