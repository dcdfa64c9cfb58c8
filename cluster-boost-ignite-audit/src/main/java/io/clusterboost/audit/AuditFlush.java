package io.clusterboost.audit;

import io.clusterboost.ignite.Unaudited;

/** Has a node store the records that it still holds back. */
@Unaudited
record AuditFlush(AuditWriter writer) implements Runnable {

    @Override
    public void run() {
        writer.flush();
    }
}
