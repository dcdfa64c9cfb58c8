package io.clusterboost.jobs.internal.progress;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Estimates one step's rate and time left from its recent past, so that a lost or added node soon shows. Not thread-safe. */
public final class Pace {

    private static final long WINDOW_MILLIS = 15_000;

    private record Point(long millis, long rows, double done) {}

    /** From the last point before the window, if there is one. */
    private final List<Point> points = new ArrayList<>();

    /** Takes the rows so far and the part of the input that is done, which is NaN if its size is unknown. */
    public void add(long millis, long rows, double done) {
        if (!points.isEmpty() && millis <= last().millis()) {
            // From a new manager whose clock is behind.
            return;
        }
        // Until a step has read something, it may be planning, or showing the progress of an earlier execution.
        if (!points.isEmpty() && (last().rows() == 0 || rows < last().rows())) {
            points.clear();
        }
        points.add(new Point(millis, rows, done));
        while (points.size() > 2 && millis - points.get(1).millis() >= WINDOW_MILLIS) {
            points.remove(0);
        }
    }

    /** Null until there are two points. */
    public @Nullable Double rowsPerSecond() {
        return points.size() < 2 ? null : perSecond(Point::rows);
    }

    /** Null if the size of the input is unknown, or the step does not get on. */
    public @Nullable Duration timeLeft() {
        double gain = points.size() < 2 ? 0 : perSecond(Point::done);
        return gain > 0 ? Duration.ofMillis(Math.round(Math.max(0, 1 - last().done()) / gain * 1000)) : null;
    }

    private double perSecond(ToDoubleFunction<Point> figure) {
        Point first = points.get(0);
        Point second = points.get(1);
        long since = Math.max(first.millis(), last().millis() - WINDOW_MILLIS);
        double outside = (double) (since - first.millis()) / (double) (second.millis() - first.millis());
        double then =
                figure.applyAsDouble(first) + outside * (figure.applyAsDouble(second) - figure.applyAsDouble(first));
        return (figure.applyAsDouble(last()) - then) * 1000 / (double) (last().millis() - since);
    }

    private Point last() {
        return points.get(points.size() - 1);
    }
}
