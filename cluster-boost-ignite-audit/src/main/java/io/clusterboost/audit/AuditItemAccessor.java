package io.clusterboost.audit;

import io.clusterboost.ignite.CommonDataAccessor;

/** Reads the audit's records across the cluster, for questions that {@link AuditService} does not answer. */
public class AuditItemAccessor extends CommonDataAccessor<String, AuditItem> {

    AuditItemAccessor(AuditItemRepository repository) {
        super(repository);
    }
}
