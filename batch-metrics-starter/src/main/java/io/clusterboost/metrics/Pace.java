package io.clusterboost.metrics;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** Estimates one step's rate and time left from its recent past, so that a lost or added node soon shows. */
final class Pace {

    private static final long WINDOW_NANOS = Duration.ofSeconds(15).toNanos();

    private record Point(long nanos, long records, double done) {}

    private final String name;
    private final Deque<Point> window = new ArrayDeque<>();

    Pace(String name) {
        this.name = name;
    }

    /** @param done the part of the input that is done, or NaN */
    Progress advance(long nanos, long records, double done) {
        Point last = window.peekLast();
        // Until a step has read something, it may be planning, or showing the progress of an earlier execution.
        if (last != null && (last.records() == 0 || records < last.records())) {
            window.clear();
        }
        Point now = new Point(nanos, records, done);
        window.addLast(now);
        while (nanos - window.getFirst().nanos() > WINDOW_NANOS) {
            window.removeFirst();
        }
        Point then = window.getFirst();
        double seconds = (nanos - then.nanos()) / 1e9;
        double gained = done - then.done();
        return new Progress(
                name,
                records,
                done,
                seconds == 0 ? 0 : Math.round((double) (records - then.records()) / seconds),
                gained > 0 ? Duration.ofSeconds(Math.round(Math.max(0, 1 - done) / gained * seconds)) : null);
    }
}
