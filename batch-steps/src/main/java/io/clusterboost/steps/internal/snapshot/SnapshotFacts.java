package io.clusterboost.steps.internal.snapshot;

import io.clusterboost.steps.internal.partition.PlanFacts;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a run has read from which point in time. It is stored among the plan's facts.
 *
 * @param name of the snapshot that workers read under; empty for a work table, and where rows are read as they stand
 * @param points oldest first; more than one only for a copy that has lost a snapshot
 * @param whyLive why rows are read as they stand, if the step would need a snapshot
 */
record SnapshotFacts(String name, List<Point> points, String whyLive) {

    /** @param rowsBefore how many rows the run had read when it began to read at this time */
    record Point(Instant time, long rowsBefore) {

        static Point now(long rowsBefore) {
            return new Point(Instant.now().truncatedTo(ChronoUnit.MILLIS), rowsBefore);
        }
    }

    static final SnapshotFacts NONE = live("");

    private static final String NAME = "snapshot";
    private static final String POINTS = "snapshot.points";
    private static final String WHY_LIVE = "snapshot.none";
    private static final int POINTS_SHOWN = 10;

    static SnapshotFacts live(String why) {
        return new SnapshotFacts("", List.of(), why);
    }

    static SnapshotFacts in(PlanFacts facts) {
        return new SnapshotFacts(
                facts.find(NAME).orElse(""),
                facts.find(POINTS).stream()
                        .flatMap(String::lines)
                        .map(line -> line.split(" ", 2))
                        .map(parts -> new Point(Instant.parse(parts[0]), Long.parseLong(parts[1])))
                        .toList(),
                facts.find(WHY_LIVE).orElse(""));
    }

    PlanFacts addTo(PlanFacts facts) {
        return equals(in(facts))
                ? facts
                : facts.with(NAME, name)
                        .with(WHY_LIVE, whyLive)
                        .with(
                                POINTS,
                                points.stream()
                                        .map(point -> point.time() + " " + point.rowsBefore())
                                        .collect(Collectors.joining("\n")));
    }

    /** Goes on under another snapshot. A point from which no row was read is forgotten. */
    SnapshotFacts then(String next, Point point) {
        return new SnapshotFacts(
                next,
                Stream.concat(
                                points.stream().filter(earlier -> earlier.rowsBefore() < point.rowsBefore()),
                                Stream.of(point))
                        .toList(),
                "");
    }

    Point last() {
        return points.get(points.size() - 1);
    }

    /** For the report; empty if there is nothing to say. */
    String describe(String source) {
        if (points.isEmpty()) {
            return whyLive.isEmpty()
                    ? ""
                    : "none. The rows of %s were read as they stood, because %s.".formatted(source, whyLive);
        }
        if (points.size() == 1) {
            return "%s was read as of %s.".formatted(source, last().time());
        }
        List<String> parts = new ArrayList<>();
        for (int at = 0; at < Math.min(POINTS_SHOWN, points.size() - 1); at++) {
            long rows = points.get(at + 1).rowsBefore() - points.get(at).rowsBefore();
            parts.add(String.format(
                    Locale.ROOT, "%,d rows as of %s", rows, points.get(at).time()));
        }
        return "%s was read at %d points in time, each key once: %s, and the %s as of %s. Use snapshot() to keep to one."
                .formatted(
                        source,
                        points.size(),
                        String.join(", ", parts),
                        parts.size() + 1 < points.size() ? "last rows" : "rest",
                        last().time());
    }
}
