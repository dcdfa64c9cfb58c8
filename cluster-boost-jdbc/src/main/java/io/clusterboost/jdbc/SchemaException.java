package io.clusterboost.jdbc;

import org.jspecify.annotations.Nullable;

/** A module's tables cannot be used. The message says what to do, with the DDL where they are missing. */
public final class SchemaException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    final String problem;
    final String action;

    SchemaException(String problem, String action, @Nullable Throwable cause) {
        super(problem + " " + action, cause);
        this.problem = problem;
        this.action = action;
    }
}
