package io.clusterboost.steps;

import java.util.Objects;

/** Carries a checked exception through the transaction callback. */
final class CheckedFailure extends RuntimeException {

    private static final long serialVersionUID = 1L;

    CheckedFailure(Exception cause) {
        super(cause);
    }

    Throwable original() {
        return Objects.requireNonNull(getCause());
    }
}
