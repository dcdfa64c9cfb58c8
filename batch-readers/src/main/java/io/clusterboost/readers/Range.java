package io.clusterboost.readers;

import org.jspecify.annotations.Nullable;

/**
 * The rows between two positions. Only the source that made a position understands its text, which is never empty.
 *
 * @param after the position just before the first row; null at the start of the input
 * @param through the position just after the last row; null at the end of the input
 */
public record Range(@Nullable String after, @Nullable String through) {}
