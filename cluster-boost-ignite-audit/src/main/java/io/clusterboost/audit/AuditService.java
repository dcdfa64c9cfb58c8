package io.clusterboost.audit;

import java.util.List;

/** Tells what ran where. Thread-safe. */
public interface AuditService {

    /** Every run under this id, on any node, also those still running, in the order in which they started. */
    List<AuditItem> getItems(String trackingId);
}
