package io.clusterboost.ignite;

/** A write was refused, because the nodes' memory for entries is full. Reading and removing go on. */
public final class RepositoryFullException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public RepositoryFullException(String repository, long used, long size) {
        super(
                ("The repository '%s' refuses the write: a node uses %d of its %d MB for entries, and the rest is kept for the share of a node that dies."
                                + " Remove entries, add nodes, or raise the size of the data region with an IgniteConfigurationCustomizer.")
                        .formatted(repository, used >> 20, size >> 20));
    }
}
