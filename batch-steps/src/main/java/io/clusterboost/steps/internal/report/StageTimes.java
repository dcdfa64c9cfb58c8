package io.clusterboost.steps.internal.report;

import io.clusterboost.jobs.internal.progress.StageFigures;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.steps.internal.stage.Stages;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Makes the figures of a step's stages from what its chunks have counted. */
record StageTimes(Stages stages, Counters total) {

    /** A busy machine makes a thread wait too, but not this long for each row. */
    private static final long WAIT_PER_ROW_NANOS = Duration.ofMillis(1).toNanos();

    private static final long WORTH_A_HINT_NANOS = Duration.ofMillis(500).toNanos();
    private static final double MOSTLY = 0.8;

    /** @param calling the stages that call, by name */
    List<StageFigures> figures(Map<String, StageFigures> calling) {
        Map<String, StageFigures> all = new LinkedHashMap<>();
        for (int number = 0; number < stages.size() && !stages.arePlain(); number++) {
            String name = stages.nameOf(number);
            all.put(name, StageFigures.ofTime(name, TimeUnit.NANOSECONDS.toMillis(nanosOf(name))));
        }
        all.putAll(calling);
        return List.copyOf(all.values());
    }

    /** Empty unless processors take most of the workers' time, and spend most of that waiting. */
    String hint() {
        long inBulk = IntStream.range(0, stages.size())
                .filter(number -> stages.get(number) instanceof Stage.Bulk)
                .mapToLong(number -> nanosOf(stages.nameOf(number)))
                .sum();
        long waiting = nanosOf(Counters.WAITING) - inBulk;
        boolean waits = waiting > Math.max(WORTH_A_HINT_NANOS, total.read() * WAIT_PER_ROW_NANOS)
                && (double) waiting > MOSTLY * (double) total.processNanos()
                && waiting > (total.nanos() + nanosOf(Counters.CALLING)) / 2;
        return waits
                ? "process waits %d ms for each row, with a transaction open. If it asks a service, use call(...) in its place."
                        .formatted(TimeUnit.NANOSECONDS.toMillis(waiting / Math.max(1, total.read())))
                : "";
    }

    private long nanosOf(String name) {
        return total.stageNanos().getOrDefault(name, 0L);
    }
}
