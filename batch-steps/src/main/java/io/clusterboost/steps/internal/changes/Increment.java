package io.clusterboost.steps.internal.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.keys.ChangeTraits;
import io.clusterboost.writers.internal.effects.Destination;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.util.DigestUtils;

/**
 * The changes that one run of a step reads. Its first execution settles where they begin and where the mark may then move,
 * and keeps both in its context for all nodes and restarts.
 */
public record Increment(StepExecution execution, Sql target) {

    private static final String ID = "clusterboost.mark.id";
    private static final String REVISION = "clusterboost.mark.revision";
    private static final String FROM = "clusterboost.mark.from";
    private static final String REPAIRS = "clusterboost.mark.repairs";
    private static final String TO = "clusterboost.mark.to";
    private static final String WAITING = "clusterboost.mark.waiting";

    /** The source, or if it follows changes, those that this run reads. Call before anything is read. */
    public <T> Source<T> narrow(Source<T> source, Destination destination, boolean replaces) {
        return source.traits()
                .changes()
                .map(changes -> {
                    refuseUnfit(destination, replaces);
                    if (!context().containsKey(ID)) {
                        begin(changes, source.describe(), destination);
                    }
                    return changes.since(Horizon.of(millis(FROM), "").mark());
                })
                .orElse(source);
    }

    private void refuseUnfit(Destination destination, boolean replaces) {
        if (replaces
                || destination.tables().stream().anyMatch(filled -> filled.growth() == Destination.Growth.ONE_EACH)) {
            throw new BadDataException(
                    "Step '%s' reads only the rows that have changed, and some of them again in its next run. %s Write with upsert()."
                            .formatted(
                                    execution.getStepName(),
                                    replaces ? "A replace would delete all others." : "An insert would double them."));
        }
    }

    private void begin(ChangeTraits<?> changes, String source, Destination destination) {
        String jobName = execution.getJobExecution().getJobInstance().getJobName();
        String tables = destination.tables().stream()
                .map(filled -> filled.table().quotedName())
                .distinct()
                .collect(joining(", "));
        String id = DigestUtils.md5DigestAsHex(StoredText.join(List.of(
                        jobName,
                        execution.getStepName(),
                        changes.identity(),
                        tables,
                        "" + new TreeMap<>(ThreadRouting.variables(target.dataSource(), ""))))
                .getBytes(UTF_8));
        MarkStore.Stored stored = new MarkStore(target)
                .findOrCreate(
                        id, jobName, execution.getStepName(), tables.isEmpty() ? source : source + " to " + tables);
        Long from = stored.horizon().markMillis();
        Map<String, Long> repairs = new HashMap<>();
        for (MarkRuns.Run other : new MarkRuns(target, id).unrepaired()) {
            Long horizon = other.horizon();
            from = from == null || horizon == null ? null : Long.valueOf(Math.min(from, horizon));
            repairs.put(other.id(), other.progress());
        }
        Horizon next = stored.horizon().after(changes.look());
        if (!next.waiting().isEmpty()) {
            // Most transactions are short, and a second look spares the next run from reading everything again.
            next = next.after(changes.look());
        }
        context().put(FROM, from);
        context().putString(REPAIRS, StoredText.encode(repairs));
        context().put(TO, next.markMillis());
        context().putString(WAITING, next.waitingText());
        context().putLong(REVISION, stored.revision());
        context().putString(ID, id);
    }

    /** Call before the run writes. Safe to repeat. */
    public void enter(String runId) {
        if (context().containsKey(ID)) {
            runs().enter(runId, millis(TO));
        }
    }

    /** Moves the mark, and gives the report's line; empty if the step follows no changes. Safe to repeat. */
    public Optional<String> complete(String runId, boolean hasRejects) {
        if (!context().containsKey(ID)) {
            return Optional.empty();
        }
        Horizon from = Horizon.of(millis(FROM), "");
        Horizon to = hasRejects ? from : Horizon.of(millis(TO), context().getString(WAITING, ""));
        runs().complete(runId, to.markMillis());
        StoredText.decode(context().getString(REPAIRS, ""), Long::valueOf).forEach(runs()::repaired);
        if (!new MarkStore(target).move(context().getString(ID), context().getLong(REVISION), to)) {
            return Optional.of("read from %s; the mark was not moved on, since it had been changed meanwhile"
                    .formatted(shown(from)));
        }
        String why = hasRejects
                ? ", so that the rejected rows come again"
                : to.waiting().isEmpty() ? "" : ", since a transaction was open";
        return Optional.of("read from %s; the next run reads from %s%s".formatted(shown(from), shown(to), why));
    }

    private MarkRuns runs() {
        return new MarkRuns(target, context().getString(ID));
    }

    private static String shown(Horizon horizon) {
        return Objects.toString(horizon.mark(), "the beginning");
    }

    private @Nullable Long millis(String key) {
        return context().get(key) instanceof Number number ? Long.valueOf(number.longValue()) : null;
    }

    private ExecutionContext context() {
        return execution.getExecutionContext();
    }
}
