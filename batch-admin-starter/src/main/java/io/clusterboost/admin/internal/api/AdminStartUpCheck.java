package io.clusterboost.admin.internal.api;

import io.clusterboost.jdbc.internal.batch.BatchStartUpCheck;

/** Named in {@code spring.factories}. */
final class AdminStartUpCheck extends BatchStartUpCheck {

    AdminStartUpCheck() {
        super("batch-admin-starter", "batch.admin.enabled");
    }
}
