package io.clusterboost.jobs.internal.progress;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.partition.PartitionStep;
import org.springframework.batch.core.step.StepExecution;

/**
 * The figures that a step keeps in its execution context. They are of plain types, so any node can report on any
 * execution from the job repository.
 */
public record StepFigures(StepExecution step) {

    public static final List<String> PHASES = List.of("read", "process", "write", "commit");

    /** The workers' wait for answers, a phase that only a step with calls has. */
    public static final String CALL_PHASE = "call";

    public static final String PAGES = "clusterboost.pages";
    public static final String CHUNKS = "clusterboost.chunks";
    public static final String TIME = "clusterboost.time";
    public static final String NODES = "clusterboost.nodes";
    public static final String PARTITIONS = "clusterboost.partitions";
    public static final String TOTALS = "clusterboost.totals";
    public static final String STAGES = "clusterboost.stages";
    public static final String FENCED = "clusterboost.fenced";
    public static final String NOTES = "clusterboost.notes";
    public static final String MANAGERS = "clusterboost.managers";
    public static final String TAKEOVERS = "clusterboost.takeovers";
    public static final String PROGRESS = "clusterboost.progress";

    /** When the snapshot that the step holds was taken, in milliseconds since the epoch. */
    public static final String SNAPSHOT = "clusterboost.snapshot";

    /** Empty unless the step is running, and holds a snapshot. */
    public Optional<Instant> snapshotTaken() {
        return step.getStatus().isRunning() && get(SNAPSHOT) instanceof Number taken
                ? Optional.of(Instant.ofEpochMilli(taken.longValue()))
                : Optional.empty();
    }

    public Map<?, ?> pages() {
        return map(PAGES);
    }

    /** Empty where the reader reports pages, which say more. */
    public Map<?, ?> chunks() {
        return pages().isEmpty() ? map(CHUNKS) : Map.of();
    }

    public Map<String, Long> millisByPhase() {
        return counts(TIME);
    }

    public Map<String, Long> rowsByNode() {
        return counts(NODES);
    }

    public Map<String, Long> rowsByPartition() {
        return counts(PARTITIONS);
    }

    public Map<String, BigDecimal> totals() {
        Map<String, BigDecimal> totals = new LinkedHashMap<>();
        map(TOTALS).forEach((name, total) -> totals.put(name.toString(), new BigDecimal(total.toString())));
        return totals;
    }

    public Map<String, String> notes() {
        Map<String, String> notes = new TreeMap<>();
        map(NOTES).forEach((subject, text) -> notes.put(subject.toString(), text.toString()));
        return notes;
    }

    public List<StageFigures> stages() {
        return StageFigures.decode(get(STAGES));
    }

    /** Null unless this is a parallel step that has begun. */
    public @Nullable Boolean fenced() {
        return get(FENCED) instanceof Boolean fenced ? fenced : null;
    }

    /** The nodes that have managed the step, by the epoch millisecond at which each began to. */
    public NavigableMap<Long, String> managers() {
        NavigableMap<Long, String> managers = new TreeMap<>();
        map(MANAGERS).forEach((since, node) -> managers.put(Long.valueOf(since.toString()), node.toString()));
        return managers;
    }

    public void addManager(String node) {
        Map<Object, Object> managers = new LinkedHashMap<>(map(MANAGERS));
        managers.put(String.valueOf(System.currentTimeMillis()), node);
        step.getExecutionContext().put(MANAGERS, managers);
    }

    public long takeovers() {
        return number(get(TAKEOVERS));
    }

    /** The part of the input that is done, from 0 to 1; NaN if its size is unknown. */
    public double progress() {
        return get(PROGRESS) instanceof Number done ? done.doubleValue() : Double.NaN;
    }

    /** Whether this is a stock step that sums up the counts of its workers' step executions when they have ended. */
    public boolean managesPartitions() {
        return PartitionStep.class.getName().equals(get("batch.stepType"));
    }

    /** A serializer may bring a small {@code Long} back as an {@code Integer}. */
    public static long number(@Nullable Object stored) {
        return stored instanceof Number number ? number.longValue() : 0;
    }

    private Map<String, Long> counts(String key) {
        Map<String, Long> counts = sortedByName();
        map(key).forEach((name, count) -> counts.put(name.toString(), number(count)));
        return counts;
    }

    /** Shorter names first, which puts partition 2 before partition 10. */
    public static Map<String, Long> sortedByName() {
        return new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
    }

    private Map<?, ?> map(String key) {
        return get(key) instanceof Map<?, ?> map ? map : Map.of();
    }

    private @Nullable Object get(String key) {
        return step.getExecutionContext().get(key);
    }
}
