package io.clusterboost.steps.internal.stage;

import org.jspecify.annotations.Nullable;

/** A call has failed for good, and not through a fault of its row. No retry policy or reject limit applies to it. */
public final class CallFailure extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public CallFailure(String message) {
        super(message);
    }

    public CallFailure(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
