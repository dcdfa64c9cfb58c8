package io.clusterboost.steps.internal.partition;

import io.clusterboost.readers.Range;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What commits with each chunk.
 *
 * @param range the rows still to do
 * @param rowsByNode the rows read, by the name of the node that committed them
 * @param pages an encoded {@link io.clusterboost.readers.PageLog}
 * @param streamState the serialized execution context of the partition's item streams
 * @param nextChunkRows the most rows that the following chunk can hold
 */
public record Checkpoint(
        Range range,
        Counters tally,
        Map<String, Long> rowsByNode,
        @Nullable String pages,
        @Nullable String streamState,
        long nextChunkRows) {

    public static final int MOST_FIRST_ROWS = 256;

    public static Checkpoint atStartOf(Range range) {
        return new Checkpoint(range, Counters.ZERO, Map.of(), null, null, MOST_FIRST_ROWS);
    }

    Checkpoint endingAt(String position) {
        return new Checkpoint(new Range(range.after(), position), tally, rowsByNode, pages, streamState, nextChunkRows);
    }
}
