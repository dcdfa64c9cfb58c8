package io.clusterboost.audit;

import io.clusterboost.audit.internal.records.AuditIndex;
import io.clusterboost.audit.internal.records.AuditItems;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.Unaudited;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds the audit to its size. Whichever node has written enough has every node drop the oldest of its share. Nodes of release 0.1.0 know this class by its name, so it must not be moved or renamed.
 */
@Unaudited
class AuditTrimmer implements Runnable {

    private static final Logger log = LoggerFactory.getLogger(AuditTrimmer.class);

    private final Cluster cluster;
    private final AuditItemRepository repository;
    private final AuditIndex index;
    private final int maxRecords;
    private final AtomicLong written = new AtomicLong();

    AuditTrimmer(Cluster cluster, AuditItemRepository repository, AuditIndex index, int maxRecords) {
        this.cluster = cluster;
        this.repository = repository;
        this.index = index;
        this.maxRecords = maxRecords;
    }

    void noteWritten(int weight) {
        if (written.addAndGet(weight) >= halfShare()) {
            written.set(0);
            var unused = cluster.executeBeanAsync(AuditTrimmer.class).exceptionally(failure -> {
                log.debug("Not every node has trimmed its audit records", failure);
                return List.of();
            });
        }
    }

    @Override
    public synchronized void run() {
        written.set(0);
        long room = halfShare();
        Set<String> live = cluster.getClusterGroup().nodes();
        List<AuditItem> surplus = new ArrayList<>();
        for (AuditItem item : repository
                .streamLocal()
                .map(Map.Entry::getValue)
                .sorted(Comparator.comparingLong(AuditItem::order).reversed())
                .toList()) {
            if (room <= 0 && !(AuditItems.isRunning(item) && live.contains(item.nodeId()))) {
                surplus.add(item);
            }
            room -= AuditItems.weight(item);
        }
        index.remove(surplus);
        repository.removeAll(surplus.stream().map(AuditItem::id).collect(Collectors.toSet()));
    }

    /** Trimming to half leaves room for what the nodes write until the next time, and keeps the costly scans rare. */
    private long halfShare() {
        return maxRecords / 2 / Math.max(1, cluster.getNodes().size());
    }
}
