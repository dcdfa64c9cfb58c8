package io.clusterboost.steps.internal.definition;

import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.keys.SnapshotTraits;
import io.clusterboost.steps.JobValues;
import io.clusterboost.steps.StepProperties;
import io.clusterboost.steps.internal.changes.Increment;
import io.clusterboost.steps.internal.chunk.ChunkLimits;
import io.clusterboost.steps.internal.chunk.ChunkObservation;
import io.clusterboost.steps.internal.chunk.ChunkSizer;
import io.clusterboost.steps.internal.event.Sending;
import io.clusterboost.steps.internal.output.Output;
import io.clusterboost.steps.internal.output.Target;
import io.clusterboost.steps.internal.output.Targets;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.reject.RejectPolicy;
import io.clusterboost.steps.internal.stage.Stages;
import io.clusterboost.steps.internal.staged.StagedCopy;
import io.clusterboost.steps.internal.stock.Scopes;
import io.clusterboost.steps.internal.stock.StockParts;
import io.clusterboost.writers.TableReplacement;
import io.clusterboost.writers.internal.effects.Destination;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.batch.core.step.StepExecution;

/**
 * A step with the source and target of one execution, on one node.
 *
 * @param divisible false where the order matters, or the writer is a stream that two partitions would both open
 */
public record BoundStep<I, O>(
        StepDefinition definition,
        Source<I> source,
        Stages stages,
        Output<O> writer,
        Target target,
        RejectPolicy rejects,
        boolean divisible,
        OrderNeeds orderNeeds,
        ChunkObservation watch,
        StepTerms terms) {

    private static final int CALLING_WORKERS = 16;

    /** Call within the step's and the job's scope. */
    public static <I, O> BoundStep<I, O> of(
            StepDefinition definition,
            Pipeline<I, O> pipeline,
            StepExecution execution,
            Targets targets,
            ChunkObservation watch) {
        JobValues job = new JobValues(execution.getJobExecution());
        PartChecks checks = new PartChecks(definition.name());
        Output<O> writer = pipeline.writer().apply(job);

        Source<I> source = Scopes.targetOf(pipeline.source().apply(job));
        RejectPolicy rejects = definition.rejects().apply(job);
        checks.check("writer", writer.part());
        checks.check(writer, rejects);
        List<Column> columns = writer.columns();
        Stages stages = new Stages(
                pipeline.stages().stream().map(stage -> stage.apply(job)).toList());
        if (stages.size() > 0) {
            checks.check(stages, source);
        } else {
            if (!columns.isEmpty()) {
                source = source.shapedFor(columns);
            } else if (writer.sink().isPresent()) {
                source = source.traits().undecoded();
            }
            writer = writer.shapedFor(source);
        }
        Target target = targets.of(definition.name(), source, writer, definition.transactionManager());
        source = StagedCopy.readBy(source, execution, target.sql());
        if (!rejects.sensitive().isEmpty()) {
            source = source.traits().withoutQuotations();
        }
        boolean divisible = !definition.sequential().test(job)
                && (target.fenced() || !StockParts.keepsState(Scopes.targetOf(writer.part())));
        Destination destination = writer.destination();
        boolean replaces =
                writer.sink().filter(TableReplacement.class::isInstance).isPresent();
        source = new Increment(execution, target.sql()).narrow(source, destination, replaces);
        Sending sending = definition.sending();
        Terms ofStages = stages.terms().and(sending == null ? Terms.NONE : sending.terms());
        StepTerms terms = new StepTerms(source, destination, target, pipeline.totals(), ofStages);
        OrderNeeds orderNeeds =
                OrderNeeds.of(writer.part(), definition.anyOrder().test(job));
        return new BoundStep<>(
                definition, source, stages, writer, target, rejects, divisible, orderNeeds, watch, terms);
    }

    /** The same step, reading the same rows in another way. */
    public BoundStep<I, O> withSource(Source<I> other) {
        return new BoundStep<>(definition, other, stages, writer, target, rejects, divisible, orderNeeds, watch, terms);
    }

    /** Whether any stage stands between the source and the writer. */
    public boolean transforms() {
        return stages.size() > 0;
    }

    /** The run's partitions, with every transaction in the run's zone. */
    public JdbcPartitionStore partitions(String runId, PlanFacts facts) {
        return terms.sessionZone(facts)
                .map(zone -> target.partitions(runId, zone))
                .orElseGet(() -> target.partitions(runId));
    }

    public List<Total> totals() {
        return definition.pipeline().totals();
    }

    public boolean calls() {
        return stages.ahead() > 0;
    }

    /**
     * A slow call holds back the commits of its whole partition. A step that calls therefore works on more partitions
     * than a small cluster has slots, so that a kill finds fewer answers uncommitted.
     */
    public int workersOn(int slots, int nodes) {
        return calls() && definition.chunkSize() == 0 ? Math.max(slots, CALLING_WORKERS / nodes) : slots;
    }

    /** The target, and the source if that is a table or a query. */
    public Stream<DataSource> databases() {
        return Stream.concat(
                Stream.of(target.sql().dataSource()),
                source.traits().snapshots().map(SnapshotTraits::dataSource).stream());
    }

    public ChunkLimits limits(StepProperties properties, int slots) {
        int rows = definition.chunkSize() > 0
                ? definition.chunkSize()
                : Objects.requireNonNullElse(properties.chunk().size(), 0);

        // A stock reader has a position only after the last item that it gave, so no clock can end its chunk. After a
        // takeover, a step that calls would need many seconds to get past a large one.
        int firstRows = writer.writesInBulk() && !source.traits().keepsState() && !calls()
                ? ChunkSizer.FIRST_BULK_ROWS
                : ChunkSizer.FIRST_ROWS;
        return ChunkLimits.of(rows, firstRows, slots, target.fenced());
    }
}
