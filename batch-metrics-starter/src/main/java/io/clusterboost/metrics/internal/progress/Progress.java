package io.clusterboost.metrics.internal.progress;

import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How far a running step has come.
 *
 * @param done from 0 to 1, or NaN if the size of the input is unknown
 */
public record Progress(
        String name,
        long records,
        double done,
        long recordsPerSecond,
        @Nullable Duration left) {

    private static final int BAR_WIDTH = 20;

    String toLine() {
        return name + ": " + figures();
    }

    String toBar() {
        if (Double.isNaN(done)) {
            return toLine();
        }
        int filled = (int) (Math.min(1, done) * BAR_WIDTH);
        return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + figures();
    }

    private String figures() {
        return (Double.isNaN(done) ? "" : (int) (Math.min(1, done) * 100) + "%, ")
                + String.format(Locale.ROOT, "%,d records, %,d/s", records, recordsPerSecond)
                + (left == null ? "" : ", " + clock(left) + " left");
    }

    private static String clock(Duration time) {
        return String.format(Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }
}
