package io.clusterboost.jdbc.internal.columns;

/**
 * Some values of a text column, which would change on their way through a {@code String}.
 *
 * @param refusal reads the column's other values, and fails on these
 */
public record LostText(KeyFit.Values values, ExactRead refusal) {}
