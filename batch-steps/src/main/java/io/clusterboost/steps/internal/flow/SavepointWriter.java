package io.clusterboost.steps.internal.flow;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.steps.internal.reject.RejectPolicy;
import io.clusterboost.writers.BadItemException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes all the items that the writer will take, slice by slice under savepoints. The outputs of one row
 * stay together. They are refused only once they have failed alone, with all the good items before them written.
 * Not thread-safe.
 */
final class SavepointWriter<O> {

    /** A slice costs about as much as this many rows, and a bad row wastes about one slice. */
    private static final double SLICE_COST_IN_ROWS = 150;

    private final UserCode<?, O> code;
    private final ChunkRepeats repeats;
    private final RejectPolicy policy;
    private final Sql sql;
    private long seen;
    private long failures;

    SavepointWriter(UserCode<?, O> code, ChunkRepeats repeats, RejectPolicy policy, Sql sql) {
        this.code = code;
        this.repeats = repeats;
        this.policy = policy;
        this.sql = sql;
    }

    /** @param refused hears of one output of each row that is refused */
    void write(Outputs<O> outputs, ObjIntConsumer<Exception> refused) throws Exception {
        List<O> items = outputs.items();
        // Where the slices end that close in on a bad item; the nearest is first.
        Deque<Integer> ends = new ArrayDeque<>();
        int from = 0;
        while (from < items.size()) {
            int to = ends.isEmpty()
                    ? outputs.endOfRow((int) Math.min(items.size(), from + sliceRows()) - 1)
                    : ends.pop();
            boolean alone = outputs.endOfRow(from) == to;
            Exception failure = alone ? attemptAlone(items.subList(from, to)) : attempt(items.subList(from, to));
            int blamed = failure instanceof BadItemException bad && code.writesItemsAsGiven() ? from + bad.index() : -1;
            if (failure == null || alone) {
                if (failure != null) {
                    failures++;
                    refused.accept(failure, Math.max(from, blamed));
                }
                seen += to - from;
                from = to;
            } else if (blamed >= 0) {
                ends.push(outputs.endOfRow(blamed));
                if (outputs.startOfRow(blamed) > from) {
                    ends.push(outputs.startOfRow(blamed));
                }
            } else {
                ends.push(to);
                ends.push(Math.max(outputs.endOfRow(from), outputs.startOfRow((from + to) / 2)));
            }
        }
    }

    /** The size at which the cost of slices and the waste from bad rows are equal, and so their sum is least. */
    private long sliceRows() {
        return failures == 0 ? Integer.MAX_VALUE : (long) Math.ceil(Math.sqrt(SLICE_COST_IN_ROWS * seen / failures));
    }

    /** Each item has the retry policy's tries to itself, so that one bad item does not use up those of the next. */
    private @Nullable Exception attemptAlone(List<O> item) throws Exception {
        RetryAllowance tries = repeats.newTries();
        Exception failure = attempt(item);
        while (failure != null && repeats.pauseForRetry(tries, failure)) {
            failure = attempt(item);
        }
        return failure;
    }

    /** Null if the items were written; else the fault of one of them, with none written. */
    private @Nullable Exception attempt(List<O> items) throws Exception {
        Savepoint savepoint = new Savepoint(sql);
        try {
            code.write(items);
        } catch (Exception failure) {
            if (!policy.blamesRowInWriter(failure)) {
                repeats.repeatByPolicy(failure);
                throw failure;
            }
            savepoint.end(true);
            return failure;
        }
        savepoint.end(false);
        return null;
    }
}
