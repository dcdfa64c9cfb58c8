package io.clusterboost.batch.internal.table;

import io.clusterboost.batch.internal.work.Work;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.spi.Directive;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code cb_work}: a manager's request, its latest directive, and the node's answer.
 *
 * @param work null if it is of a kind that this release does not know
 * @param revision counts the directives
 * @param slots the node's, or 0 until it is ready to work
 * @param outcome null until the work has ended
 * @param trace the ids of the manager's span
 */
record WorkRow(
        String id,
        String managerId,
        String nodeId,
        @Nullable Work work,
        Map<String, String> trace,
        long revision,
        Directive directive,
        boolean taken,
        int slots,
        @Nullable Outcome outcome) {}
