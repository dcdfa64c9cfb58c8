package io.clusterboost.steps.internal.flow;

import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.output.Target;
import org.jspecify.annotations.Nullable;

/**
 * Undoes all that was done for one row of input with no key, which cannot be read again without that row. The first such
 * need starts the input over, and from then on each row is processed and written alone, under a savepoint. A step
 * that is not fenced cannot start over, so it goes row by row from the first.
 */
final class SingleRowUndo {

    private final Target target;
    private final ChunkRepeats repeats;
    private final boolean cannotStartOver;
    private @Nullable Savepoint start;

    SingleRowUndo(BoundStep<?, ?> step, ChunkRepeats repeats) {
        this.target = step.target();
        this.repeats = repeats;
        this.cannotStartOver = !target.fenced()
                && target.buffers()
                && step.transforms()
                && (step.rejects().screens() || step.definition().retryPolicy() != null);
    }

    /** The rows that may be worked on together. */
    <I> RangeReader.Slice<I> firstOf(RangeReader.Slice<I> offered) {
        if (!cannotStartOver || offered.rows() == 0 || offered.canResume()) {
            return offered;
        }
        repeats.goRowByRow();
        return offered.endingAt(offered.from() + 1);
    }

    void begin() {
        if (repeats.goesRowByRow()) {
            start = new Savepoint(target.sql());
        }
    }

    void undo() {
        repeats.repeatRowByRow();
        end(true);
        begin();
    }

    /** Call after the write, which has sent what the row changed in memory. */
    void end() {
        end(false);
    }

    private void end(boolean rollBack) {
        if (start != null) {
            // Also for a good row, or each flush would look at the entities of all the rows before it.
            target.persistence().clear();
            start.end(rollBack);
            start = null;
        }
    }
}
