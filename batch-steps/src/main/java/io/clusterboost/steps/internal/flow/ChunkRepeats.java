package io.clusterboost.steps.internal.flow;

import io.clusterboost.readers.Page;
import io.clusterboost.steps.internal.chunk.ChunkRollback;
import io.clusterboost.steps.internal.chunk.ChunkRollback.Reason;
import io.clusterboost.steps.internal.chunk.CrewState;
import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.reject.RejectPolicy;
import io.clusterboost.steps.internal.reject.Rejection;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.retry.RetryPolicy;

/**
 * What one worker has learnt from the chunks that it rolled back, and the only place that repeats work after a failure
 * of the user's code. Each {@code repeat} method either uses up some of a finite allowance and throws {@link
 * ChunkRollback}, or returns because the allowance is spent. Only a commit, which moves the checkpoint, renews one.
 */
public final class ChunkRepeats {

    private final RetryPolicy policy;
    private final CrewState crew;
    private final Map<String, RetryAllowance> tries = new HashMap<>();
    private final Map<String, Rejection> badRows = new HashMap<>();

    /** The known bad rows that chunks have met since the last commit. */
    private final Set<String> passed = new HashSet<>();

    /** A bad row is among this many from the checkpoint on; 0 if none is sought. */
    private long among;

    private int failedRow = Integer.MAX_VALUE;

    private boolean savepoints;
    private boolean rowByRow;

    public ChunkRepeats(@Nullable RetryPolicy policy, CrewState crew) {
        this.policy = policy == null ? RetryPolicy.withMaxRetries(0) : policy;
        this.crew = crew;
    }

    int mostRows() {
        if (rowByRow) {
            return 1;
        }
        return among == 0 ? failedRow : (int) Math.min(failedRow, (among + 1) / 2);
    }

    boolean wantsSavepoints() {
        return savepoints;
    }

    boolean goesRowByRow() {
        return rowByRow;
    }

    /** The rejection that an earlier try found for this row. */
    @Nullable
    Rejection known(Page<?> batch, int index) {
        Rejection found = badRows.isEmpty() ? null : badRows.get(batch.identityOf(index));
        if (found != null) {
            passed.add(batch.identityOf(index));
        }
        return found;
    }

    /** For a call that is repeated in place, without a rollback. */
    RetryAllowance newTries() {
        return new RetryAllowance(policy);
    }

    /** Waits and answers true if the policy grants another try. */
    boolean pauseForRetry(RetryAllowance left, Exception failure) throws InterruptedException {
        Optional<Duration> pause = left.after(failure);
        if (pause.isPresent()) {
            crew.pause(pause.get());
            if (crew.stopping()) {
                throw new ChunkRollback(Reason.STOPPING);
            }
        }
        return pause.isPresent();
    }

    /** So that the rows before the one that failed are not repeated for every later one that fails. */
    void endNextChunkAt(RangeReader.Slice<?> rows, int index) {
        if (rows.canResume()) {
            failedRow = index - rows.from() + 1;
        }
    }

    /** For a failed write, whose tries are the whole chunk's. */
    void repeatByPolicy(Exception failure) {
        repeatByPolicy("", failure);
    }

    /** For a row that the processor failed on. In input with no key, its number stands for it. */
    void repeatByPolicy(RangeReader.Slice<?> rows, int index, Exception failure) {
        endNextChunkAt(rows, index);
        repeatByPolicy(rows.batch().identityOf(index), failure);
    }

    private void repeatByPolicy(String call, Exception failure) {
        Optional<Duration> pause =
                tries.computeIfAbsent(call, first -> newTries()).after(failure);
        if (pause.isPresent()) {
            throw new ChunkRollback(Reason.RETRY, pause.get());
        }
    }

    /** One of the chunk's first rows is bad, and nothing tells which. */
    void repeatInHalves(int rows) {
        if (rows > 1 && (among == 0 || rows < among)) {
            among = rows;
            throw new ChunkRollback(Reason.NARROWING);
        }
    }

    /** @param found by index in the batch */
    void repeatWithout(Page<?> batch, Map<Integer, Rejection> found, RejectPolicy rejects) {
        int before = badRows.size();
        found.forEach((index, rejection) -> {
            if (badRows.putIfAbsent(batch.identityOf(index), rejection) == null && badRows.size() > rejects.limit()) {
                throw rejects.exceeded(rejection.summary());
            }
        });
        if (badRows.size() > before) {
            throw new ChunkRollback(Reason.BAD_ROW_FOUND);
        }
    }

    void repeatWithSavepoints() {
        if (!savepoints) {
            savepoints = true;
            throw new ChunkRollback(Reason.SAVEPOINTS_NEEDED);
        }
    }

    /** Input with no key has no lasting name for a row, so a bad one can only be undone as it is met. */
    void repeatRowByRow() {
        if (!rowByRow) {
            rowByRow = true;
            throw new ChunkRollback(Reason.ROW_BY_ROW);
        }
    }

    void goRowByRow() {
        rowByRow = true;
    }

    void committed(long rows) {
        rowByRow = false;
        tries.clear();
        failedRow = Integer.MAX_VALUE;
        among = passed.isEmpty() ? Math.max(0, among - rows) : 0;
        badRows.keySet().removeAll(passed);
        passed.clear();
    }
}
