package io.clusterboost.steps.internal.order;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notices where the database may have refused a row that it would have taken from one thread, for one hold on one
 * partition.
 *
 * @param parentsMayLag whether several tables are written in any order
 * @param unchecked the keys that were written in any order before a clash in them set a row aside
 */
public record RefusalWatch(boolean parentsMayLag, List<KeyComparison> unchecked, WrittenAhead ahead) {

    /** Throws if the missing parent may be in a partition that is still at work. */
    public void checkParents(Throwable failure) {
        if (parentsMayLag && SqlErrors.lacksParent(failure)) {
            throw new OrderMatters("a row refers to one that an earlier item may write", "", false);
        }
    }

    /** Throws if this output should not be set aside, because a later row may have taken its key. */
    public void checkReject(@Nullable Object output, Exception failure) {
        if (SqlErrors.isClash(failure) && unchecked.stream().anyMatch(key -> ahead.mayHaveTaken(key, output))) {
            throw new IllegalStateException(
                    "Two rows have one key, and the later may have been written before the step had a rejectLimit,"
                            + " so the wrong one would be set aside. Undo this run's writes and start a new job"
                            + " instance. Or, if either row may stay, set anyOrder and restart.");
        }
    }
}
