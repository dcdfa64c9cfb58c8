package io.clusterboost.writers;

import io.clusterboost.mapping.BadDataException;
import org.jspecify.annotations.Nullable;

/** One item of a chunk cannot be written. The message names the column and the value; the step adds the place. */
public final class BadItemException extends BadDataException {

    private static final long serialVersionUID = 1L;

    private final int index;

    public BadItemException(int index, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.index = index;
    }

    /** The item's index in the chunk. */
    public int index() {
        return index;
    }
}
