package io.clusterboost.ignite;

import org.jspecify.annotations.Nullable;

/** A repository cannot answer, because entries were lost together with all the nodes that held them. */
public final class DataLostException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public DataLostException(String repository, @Nullable Throwable cause) {
        super(
                "Entries of the repository '" + repository
                        + "' were lost with the nodes that held them. If those nodes are only frozen or cut off, the entries return with them. Else call acceptLoss() on it to go on without them.",
                cause);
    }
}
