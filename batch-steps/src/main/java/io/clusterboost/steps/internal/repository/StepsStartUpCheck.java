package io.clusterboost.steps.internal.repository;

import io.clusterboost.jdbc.internal.batch.BatchStartUpCheck;

/** Named in {@code spring.factories}. */
final class StepsStartUpCheck extends BatchStartUpCheck {

    StepsStartUpCheck() {
        super("batch-steps", "batch.steps.enabled");
    }
}
