package io.clusterboost.steps.internal.partition;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** How many rows each route has carried. The counts are stored among the stages' times, which older nodes carry along. */
public final class RouteTally {

    private static final String READ = "read by ";
    private static final String WRITTEN = "written by ";

    private RouteTally() {}

    /** The route is in words that follow "read by", or empty where there is only one way to read. */
    public static Counters read(String route, long rows) {
        return of(READ, route, rows);
    }

    /** The route is in words that follow "written by", or empty where there is only one way to write. */
    public static Counters written(String route, long rows) {
        return of(WRITTEN, route, rows);
    }

    private static Counters of(String side, String route, long rows) {
        return route.isEmpty() || rows == 0 ? Counters.ZERO : Counters.ofStages(Map.of(side + route, rows));
    }

    /** For each side, the route that has carried the most rows. */
    public static String describe(Counters total) {
        return List.of(READ, WRITTEN).stream()
                .flatMap(side -> total.stageNanos().entrySet().stream()
                        .filter(count -> count.getKey().startsWith(side))
                        .max(Map.Entry.comparingByValue())
                        .stream())
                .map(Map.Entry::getKey)
                .collect(Collectors.joining(", "));
    }
}
