package io.clusterboost.ignite;

import org.jspecify.annotations.Nullable;

/**
 * A repository has no answer, because nodes failed or did not respond in time. A write that ends in it may have been
 * applied, but not twice.
 */
public final class RepositoryUnavailableException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public RepositoryUnavailableException(String repository, String reason, @Nullable Throwable cause) {
        super(
                "The repository '" + repository + "' has no answer: " + reason
                        + ". If this was a write, read the entry to learn whether it was applied.",
                cause);
    }
}
