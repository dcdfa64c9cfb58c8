package io.clusterboost.steps.internal.cluster;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.springframework.core.NestedExceptionUtils;

/** How a crew ended. */
public sealed interface Outcome {

    /** It was told to stop, its node is leaving, or it lost a partition. */
    record Stopped() implements Outcome {}

    /**
     * The node does not work on this step.
     *
     * @param byChoice whether its settings say so, in which case another node may yet come; otherwise it is unable
     */
    record Refused(String reason, boolean byChoice) implements Outcome {

        private static final int FRAMES_SHOWN = 5;

        /** With the root cause and where it was thrown, since the manager's log may be the only one that is read. */
        public static Refused by(Throwable trouble) {
            Throwable root = NestedExceptionUtils.getMostSpecificCause(trouble);
            String frames = Arrays.stream(root.getStackTrace())
                    .limit(FRAMES_SHOWN)
                    .map(frame -> "\n\tat " + frame)
                    .collect(Collectors.joining());
            return new Refused(trouble + (root.equals(trouble) ? "" : "\nCaused by: " + root) + frames, false);
        }
    }

    /**
     * A worker has found that the order of writes matters more than the plan counted on, so the manager changes it.
     *
     * @param ownSource whether the step might go on to read a row that it writes to this table
     */
    record OutOfOrder(String reason, String table, boolean ownSource) implements Outcome {}

    /** A worker has found that the run's snapshot can no longer be read, so the manager takes another. */
    record SnapshotLost(String reason) implements Outcome {}

    /** A worker met an error that waiting does not cure. */
    record Failed(Throwable cause) implements Outcome {}
}
