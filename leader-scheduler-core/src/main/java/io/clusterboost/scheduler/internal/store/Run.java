package io.clusterboost.scheduler.internal.store;

import io.clusterboost.scheduler.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * One claimed fire. Times are milliseconds on the store's clock.
 *
 * @param claim tells this claim from any other, so that a lost reply can be settled
 * @param attempt 1, or more for the repeat of a run that was cut short
 * @param requested whether an operator asked for it, outside the schedule
 * @param error the start of what the task threw, if it did
 */
public record Run(
        String claim,
        NodeId node,
        long scheduled,
        int attempt,
        boolean requested,
        long started,
        long finished,
        Outcome outcome,
        @Nullable String error) {

    public Run(
            String claim,
            NodeId node,
            long scheduled,
            int attempt,
            boolean requested,
            long started,
            long finished,
            Outcome outcome) {
        this(claim, node, scheduled, attempt, requested, started, finished, outcome, null);
    }

    public Run withError(@Nullable String text) {
        return new Run(claim, node, scheduled, attempt, requested, started, finished, outcome, text);
    }

    public Run ended(long startedAt, long finishedAt, Outcome result) {
        return new Run(claim, node, scheduled, attempt, requested, startedAt, finishedAt, result);
    }
}
