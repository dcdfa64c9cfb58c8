package io.clusterboost.jobs.internal.progress;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one stage of a parallel step, as its execution context keeps them.
 *
 * @param calls whether the stage calls a service; if not, only its time is known
 */
public record StageFigures(
        String name,
        long millis,
        boolean calls,
        int inFlight,
        long made,
        long retries,
        long medianMicros,
        long p99Micros) {

    private static final String MILLIS = "millis";
    private static final String IN_FLIGHT = "inFlight";
    private static final String MADE = "made";
    private static final String RETRIES = "retries";
    private static final String MEDIAN = "medianMicros";
    private static final String P99 = "p99Micros";

    public static StageFigures ofTime(String name, long millis) {
        return new StageFigures(name, millis, false, 0, 0, 0, 0, 0);
    }

    public StageFigures withNoneInFlight() {
        return new StageFigures(name, millis, calls, 0, made, retries, medianMicros, p99Micros);
    }

    /** A value for {@link StepFigures#STAGES}; null for no stages. */
    public static @Nullable Object encode(List<StageFigures> stages) {
        Map<String, Map<String, Long>> all = new LinkedHashMap<>();
        stages.forEach(stage -> all.put(stage.name(), new HashMap<>(stage.figures())));
        return all.isEmpty() ? null : all;
    }

    public static List<StageFigures> decode(@Nullable Object stored) {
        return stored instanceof Map<?, ?> all
                ? all.entrySet().stream()
                        .map(stage -> of(stage.getKey().toString(), (Map<?, ?>) stage.getValue()))
                        .toList()
                : List.of();
    }

    private Map<String, Long> figures() {
        return calls
                ? Map.of(
                        MILLIS,
                        millis,
                        IN_FLIGHT,
                        (long) inFlight,
                        MADE,
                        made,
                        RETRIES,
                        retries,
                        MEDIAN,
                        medianMicros,
                        P99,
                        p99Micros)
                : Map.of(MILLIS, millis);
    }

    private static StageFigures of(String name, Map<?, ?> figures) {
        return new StageFigures(
                name,
                StepFigures.number(figures.get(MILLIS)),
                figures.containsKey(MADE),
                (int) StepFigures.number(figures.get(IN_FLIGHT)),
                StepFigures.number(figures.get(MADE)),
                StepFigures.number(figures.get(RETRIES)),
                StepFigures.number(figures.get(MEDIAN)),
                StepFigures.number(figures.get(P99)));
    }
}
