package io.clusterboost.steps.internal.chunk;

import java.util.Objects;

/** Carries a checked exception through the transaction callback. */
public final class CheckedFailure extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public CheckedFailure(Exception cause) {
        super(cause);
    }

    public Throwable original() {
        return Objects.requireNonNull(getCause());
    }
}
