package io.clusterboost.writers;

import io.clusterboost.jdbc.Internal;
import io.clusterboost.jdbc.SqlErrors;

/** Tells the errors that a row's own values cause from bugs and outages. */
@Internal
public final class DataErrors {

    private DataErrors() {}

    /** Whether the database refused a value, anywhere in the chain of causes. */
    public static boolean isAboutData(Throwable failure) {
        return SqlErrors.isAboutData(failure);
    }
}
