package io.clusterboost.writers;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import org.jspecify.annotations.Nullable;

/** One item of a chunk cannot be written. The message names the column and the value; the step adds the place. */
public final class BadItemException extends BadDataException {

    private static final long serialVersionUID = 1L;

    private final int index;
    private final String problem;

    public BadItemException(int index, String message, @Nullable Throwable cause) {
        this(index, message, "the writer refused the row", cause);
    }

    public BadItemException(int index, String message, String problem, @Nullable Throwable cause) {
        super(message, cause);
        this.index = index;
        this.problem = problem;
    }

    public static BadItemException of(int index, String column, BadValueException misfit, Throwable cause) {
        String subject = "column " + column + ": ";
        return new BadItemException(
                index, subject + misfit.getMessage(), subject + "the value " + misfit.problem(), cause);
    }

    /** What is wrong, quoting no value, which may be a secret. */
    public String problem() {
        return problem;
    }

    /** The item's index in the chunk. */
    public int index() {
        return index;
    }

    /** The same fault, for an item that has this index in a larger chunk. */
    public BadItemException at(int otherIndex) {
        return new BadItemException(otherIndex, String.valueOf(getMessage()), problem, getCause());
    }
}
