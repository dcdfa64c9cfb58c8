package io.clusterboost.readers.internal.query;

import java.time.Duration;

/**
 * The column that says when a row last changed.
 *
 * @param overlap how far a stamp may be behind the start of its transaction, by the database's clock
 */
public record Stamp(String column, Duration overlap) {}
