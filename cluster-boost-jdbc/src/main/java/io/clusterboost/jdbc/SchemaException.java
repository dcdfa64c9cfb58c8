package io.clusterboost.jdbc;

import org.jspecify.annotations.Nullable;

/** A module's tables cannot be used. The message says what to do, with the DDL where they are missing. */
public final class SchemaException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    SchemaException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
