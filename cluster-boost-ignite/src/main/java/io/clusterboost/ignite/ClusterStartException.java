package io.clusterboost.ignite;

import org.jspecify.annotations.Nullable;

/** This node cannot start as it is set up, or the expected nodes did not come. The message says what to do. */
public final class ClusterStartException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    final String problem;
    final String action;

    ClusterStartException(String problem, String action) {
        this(problem, action, null);
    }

    ClusterStartException(String problem, String action, @Nullable Throwable cause) {
        super(problem + System.lineSeparator() + action, cause);
        this.problem = problem;
        this.action = action;
    }
}
