package io.clusterboost.scheduler.internal.store;

import io.clusterboost.scheduler.Outcome;

/**
 * One claimed fire. Times are milliseconds on the store's clock.
 *
 * @param claim tells this claim from any other, so that a lost reply can be settled
 * @param attempt 1, or more for the repeat of a run that was cut short
 * @param requested whether an operator asked for it, outside the schedule
 */
public record Run(
        String claim,
        NodeId node,
        long scheduled,
        int attempt,
        boolean requested,
        long started,
        long finished,
        Outcome outcome) {

    public Run ended(long startedAt, long finishedAt, Outcome result) {
        return new Run(claim, node, scheduled, attempt, requested, startedAt, finishedAt, result);
    }
}
