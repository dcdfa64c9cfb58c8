package io.clusterboost.mapping;

import org.jspecify.annotations.Nullable;

/** The data or the names that a user gave are at fault. The message is short and complete without a stack trace. */
public class BadDataException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public BadDataException(String message) {
        super(message);
    }

    public BadDataException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
