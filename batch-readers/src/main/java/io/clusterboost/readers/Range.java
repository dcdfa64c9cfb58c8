package io.clusterboost.readers;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows between two positions. Only the source that made a position understands its text, which is never empty.
 *
 * @param after the position just before the first row; null at the start of the input
 * @param through the position just after the last row; null at the end of the input
 */
public record Range(@Nullable String after, @Nullable String through) {

    public static final Range ALL = new Range(null, null);

    /** The ranges from the start of the input to the end, which meet at these positions. */
    public static List<Range> between(List<String> cuts, @Nullable String end) {
        List<Range> ranges = new ArrayList<>();
        String after = null;
        for (String cut : cuts) {
            ranges.add(new Range(after, cut));
            after = cut;
        }
        ranges.add(new Range(after, end));
        return ranges;
    }
}
