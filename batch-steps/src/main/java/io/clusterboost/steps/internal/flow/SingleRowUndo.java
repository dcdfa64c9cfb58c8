package io.clusterboost.steps.internal.flow;

import io.clusterboost.steps.internal.output.Target;
import org.jspecify.annotations.Nullable;

/**
 * Undoes all that was done for one row of input with no key, which cannot be read again without that row. The first such
 * need starts the input over, and from then on each row is processed and written alone, under a savepoint.
 */
final class SingleRowUndo {

    private final Target target;
    private final ChunkRepeats repeats;
    private @Nullable Savepoint start;

    SingleRowUndo(Target target, ChunkRepeats repeats) {
        this.target = target;
        this.repeats = repeats;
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
