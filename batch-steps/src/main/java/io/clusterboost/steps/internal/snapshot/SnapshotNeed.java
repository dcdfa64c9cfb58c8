package io.clusterboost.steps.internal.snapshot;

import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.writers.internal.effects.Footprint;
import java.util.List;

/**
 * Whether a step's result is a picture of its source. Any other step reads each row as it stands, since one that changes
 * the rows it has read must not get stale ones.
 */
record SnapshotNeed(BoundStep<?, ?> step) {

    /** What can be told before there is a plan. */
    boolean isLikely() {
        return isSink() || isCopy();
    }

    boolean existsFor(String settings) {
        if (isSink()) {
            return true;
        }
        List<Footprint> ownSource = step.orderNeeds().footprints().stream()
                .filter(footprint -> !step.source()
                        .traits()
                        .pagesThrough(settings, footprint.dataSource(), footprint.table())
                        .isEmpty())
                .toList();
        return ownSource.isEmpty()
                ? isCopy()
                : ownSource.stream().allMatch(footprint -> footprint.changed().isEmpty());
    }

    /** Nothing of it has been seen, so it can start over. */
    boolean isSink() {
        return step.writer().sink().isPresent();
    }

    /** A writer whose effect is not known may well change the source. */
    private boolean isCopy() {
        return !step.transforms()
                && !step.orderNeeds().footprints().isEmpty()
                && step.orderNeeds().obstacle().isEmpty();
    }
}
