package io.clusterboost.steps.internal.report;

import io.clusterboost.steps.StepRun;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.steps.internal.stage.Stages;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/** Keeps the figures of a step's stages in its execution context, in plain types, and draws a hint from them. */
record StageRecord(ExecutionContext context) {

    private static final String STAGES = "clusterboost.stages";
    private static final String MILLIS = "millis";
    private static final String IN_FLIGHT = "inFlight";
    private static final String MADE = "calls";
    private static final String RETRIES = "retries";
    private static final String MEDIAN = "medianMicros";
    private static final String P99 = "p99Micros";

    /** A busy machine makes a thread wait too, but not this long for each row. */
    private static final long WAIT_PER_ROW_NANOS = Duration.ofMillis(1).toNanos();

    private static final long WORTH_A_HINT_NANOS = Duration.ofMillis(500).toNanos();
    private static final double MOSTLY = 0.8;

    /** @param calling the stages that call, by name */
    void put(Stages stages, Counters total, Map<String, StepRun.Stage> calling) {
        Map<String, Map<String, Long>> all = new LinkedHashMap<>();
        for (int number = 0; number < stages.size() && !stages.arePlain(); number++) {
            String name = stages.nameOf(number);
            long millis = TimeUnit.NANOSECONDS.toMillis(total.stageNanos().getOrDefault(name, 0L));
            all.put(name, figuresOf(calling.getOrDefault(name, new StepRun.Stage(name, millis, null))));
        }
        calling.forEach((name, stage) -> all.putIfAbsent(name, figuresOf(stage)));
        context.put(STAGES, all.isEmpty() ? null : all);
    }

    List<StepRun.Stage> read() {
        return context.get(STAGES) instanceof Map<?, ?> all
                ? all.entrySet().stream()
                        .map(stage -> stageOf(stage.getKey().toString(), (Map<?, ?>) stage.getValue()))
                        .toList()
                : List.of();
    }

    /** Empty unless processors take most of the workers' time, and spend most of that waiting. */
    static String hint(Stages stages, Counters total) {
        long elsewhere = IntStream.range(0, stages.size())
                .filter(number -> stages.get(number) instanceof Stage.Bulk)
                .mapToLong(number -> total.stageNanos().getOrDefault(stages.nameOf(number), 0L))
                .sum();
        long waiting = total.stageNanos().getOrDefault(Counters.WAITING, 0L) - elsewhere;
        long all = total.nanos() + total.stageNanos().getOrDefault(Counters.CALLING, 0L);
        boolean waits = waiting > Math.max(WORTH_A_HINT_NANOS, total.read() * WAIT_PER_ROW_NANOS)
                && (double) waiting > MOSTLY * (double) total.processNanos()
                && waiting > all / 2;
        return waits
                ? "process waits %d ms for each row, with a transaction open. If it asks a service, use call(...) in its place."
                        .formatted(TimeUnit.NANOSECONDS.toMillis(waiting / Math.max(1, total.read())))
                : "";
    }

    private static Map<String, Long> figuresOf(StepRun.Stage stage) {
        Map<String, Long> figures = new LinkedHashMap<>();
        figures.put(MILLIS, stage.millis());
        StepRun.Calls calls = stage.calls();
        if (calls != null) {
            figures.put(IN_FLIGHT, (long) calls.inFlight());
            figures.put(MADE, calls.made());
            figures.put(RETRIES, calls.retries());
            figures.put(MEDIAN, calls.medianMicros());
            figures.put(P99, calls.p99Micros());
        }
        return figures;
    }

    private static StepRun.Stage stageOf(String name, Map<?, ?> figures) {
        Function<String, Long> get = figure -> figures.get(figure) instanceof Number number ? number.longValue() : 0L;
        return new StepRun.Stage(
                name,
                get.apply(MILLIS),
                figures.containsKey(MADE)
                        ? new StepRun.Calls(
                                get.apply(IN_FLIGHT).intValue(),
                                get.apply(MADE),
                                get.apply(RETRIES),
                                get.apply(MEDIAN),
                                get.apply(P99))
                        : null);
    }
}
