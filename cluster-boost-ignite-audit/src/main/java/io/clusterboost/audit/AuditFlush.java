package io.clusterboost.audit;

import io.clusterboost.audit.internal.records.AuditRecorder;
import io.clusterboost.audit.internal.records.AuditWriter;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.Unaudited;
import java.util.List;

/**
 * Has a node store the records that it still holds back. Of the given records, it names those that it still runs. Nodes of release 0.1.0 know this class by its name, so it must not be moved or renamed.
 */
@Unaudited
record AuditFlush(AuditRecorder recorder, AuditWriter writer) implements ClusterTask<List<String>, List<String>> {

    @Override
    public List<String> run(List<String> ids) {
        List<String> running = ids.stream().filter(recorder::isRunning).toList();
        writer.flush();
        return running;
    }
}
