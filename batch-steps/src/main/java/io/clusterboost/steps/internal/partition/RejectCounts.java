package io.clusterboost.steps.internal.partition;

import io.clusterboost.steps.Reject;
import java.util.Collection;
import java.util.Collections;

/** How many rows were set aside, by the stage that refused them. */
public record RejectCounts(long read, long process, long write) {

    static final RejectCounts NONE = new RejectCounts(0, 0, 0);

    public static RejectCounts of(Collection<Reject.Stage> stages) {
        return new RejectCounts(
                Collections.frequency(stages, Reject.Stage.READ),
                Collections.frequency(stages, Reject.Stage.PROCESS),
                Collections.frequency(stages, Reject.Stage.WRITE));
    }

    RejectCounts plus(RejectCounts other) {
        return new RejectCounts(read + other.read, process + other.process, write + other.write);
    }

    public long total() {
        return read + process + write;
    }
}
