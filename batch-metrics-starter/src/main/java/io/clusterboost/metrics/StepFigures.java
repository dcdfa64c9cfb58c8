package io.clusterboost.metrics;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.partition.PartitionStep;
import org.springframework.batch.core.step.StepExecution;

/**
 * The figures that a step keeps in its execution context. The parallel step and our readers put them there, so this
 * module needs none of their types, and any node can report on any execution from the job repository.
 */
record StepFigures(StepExecution step) {

    static final List<String> PHASES = List.of("read", "process", "write", "commit");

    private static final String PAGES = "clusterboost.pages";
    private static final String CHUNKS = "clusterboost.chunks";
    private static final String TIME = "clusterboost.time";

    Map<?, ?> pages() {
        return map(PAGES);
    }

    /** Empty where the reader reports pages, which say more. */
    Map<?, ?> chunks() {
        return pages().isEmpty() ? map(CHUNKS) : Map.of();
    }

    Map<String, Long> millisByPhase() {
        return counts(TIME);
    }

    Map<String, Long> rowsByNode() {
        return counts("clusterboost.nodes");
    }

    Map<String, Long> rowsByPartition() {
        return counts("clusterboost.partitions");
    }

    Map<String, BigDecimal> totals() {
        Map<String, BigDecimal> totals = new LinkedHashMap<>();
        map("clusterboost.totals")
                .forEach((name, total) -> totals.put(name.toString(), new BigDecimal(total.toString())));
        return totals;
    }

    Map<String, String> notes() {
        Map<String, String> notes = new TreeMap<>();
        map("clusterboost.notes").forEach((subject, text) -> notes.put(subject.toString(), text.toString()));
        return notes;
    }

    long takeovers() {
        return number(get("clusterboost.takeovers"));
    }

    /** The part of the input that is done, from 0 to 1; NaN if its size is unknown. */
    double progress() {
        return get("clusterboost.progress") instanceof Number done ? done.doubleValue() : Double.NaN;
    }

    /** Whether this is a stock step that sums up the counts of its workers' step executions when they have ended. */
    boolean managesPartitions() {
        return PartitionStep.class.getName().equals(get("batch.stepType"));
    }

    /** Replaces the chunks and time that a restart inherits from the execution before it. */
    void store(TimingLog chunks, Map<String, Long> millisByPhase) {
        step.getExecutionContext().put(CHUNKS, chunks.count() == 0 ? null : chunks.summary());
        step.getExecutionContext().put(TIME, millisByPhase.isEmpty() ? null : new HashMap<>(millisByPhase));
    }

    /** A serializer may bring a small {@code Long} back as an {@code Integer}. */
    static long number(@Nullable Object stored) {
        return stored instanceof Number number ? number.longValue() : 0;
    }

    private Map<String, Long> counts(String key) {
        Map<String, Long> counts = sortedByName();
        map(key).forEach((name, count) -> counts.put(name.toString(), number(count)));
        return counts;
    }

    /** Shorter names first, which puts partition 2 before partition 10. */
    static Map<String, Long> sortedByName() {
        return new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
    }

    private Map<?, ?> map(String key) {
        return get(key) instanceof Map<?, ?> map ? map : Map.of();
    }

    private @Nullable Object get(String key) {
        return step.getExecutionContext().get(key);
    }
}
