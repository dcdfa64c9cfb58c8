package io.clusterboost.steps.internal.manager;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.steps.internal.chunk.CheckedFailure;
import io.clusterboost.steps.internal.crew.StepServices;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PieceStore;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.reject.RejectDescriber;
import io.clusterboost.steps.internal.reject.RejectStore;
import io.clusterboost.steps.internal.report.RunRecord;
import io.clusterboost.steps.internal.report.StepMirror;
import io.clusterboost.writers.Publication;
import io.clusterboost.writers.Sink;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.util.Assert;
import org.springframework.util.function.ThrowingConsumer;

/** Has a sink publish what a run has committed, for as long as this execution is in charge and not stopped. */
final class Publisher implements Publication {

    private final BoundStep<?, ?> step;
    private final StepExecution execution;
    private final StepServices services;
    private final StepMirror mirror;
    private final String runId;
    private final Duration patience;
    private final JdbcPartitionStore store;
    private final List<Partition> partitions;
    private boolean inTransaction;
    private boolean published;
    private boolean stopped;

    Publisher(
            BoundStep<?, ?> step, StepExecution execution, StepServices services, StepMirror mirror, PlanFacts facts) {
        this.step = step;
        this.execution = execution;
        this.services = services;
        this.mirror = mirror;
        this.runId = new RunContext(execution).runId().orElseThrow();
        this.patience = services.properties().databaseWait();
        this.store = Backoff.retry(patience, () -> step.partitions(runId, facts));
        this.partitions = Partition.inOrderOfInput(Backoff.retry(patience, store::all));
    }

    void publish(Sink<?> sink) throws Exception {
        try {
            confirm();
            sink.publish(this);
            if (!published && step.writer().localPieces().isUsed()) {
                // A restart could not publish the same bytes again.
                once(nothing -> {});
            }
        } catch (Exception failure) {
            // The sink may have wrapped the exception that told it of the stop.
            if (!stopped) {
                throw failure instanceof RuntimeException unchecked
                        ? new RejectDescriber(step.rejects().sensitive(), true).withoutSecrets(unchecked)
                        : failure;
            }
        }
    }

    @Override
    public String run() {
        return runId;
    }

    @Override
    public Instant began() {
        return new RunContext(execution).began();
    }

    @Override
    public long rows() {
        return Partition.sumOf(partitions).written();
    }

    @Override
    public Map<String, BigDecimal> totals() {
        return new RunRecord(execution.getExecutionContext()).read().totals();
    }

    @Override
    public Stream<Map<String, @Nullable String>> rejectedRows() {
        return new RejectStore(step.target().sql(), runId).allValues();
    }

    @Override
    public void forEachChunk(ThrowingConsumer<byte[]> action) throws Exception {
        PieceStore pieces = new PieceStore(step.target().sql(), runId);
        for (Partition partition : partitions) {
            pieces.forEachChunk(
                    partition.number(),
                    step.writer().localPieces(),
                    inTransaction ? Duration.ZERO : patience,
                    chunk -> {
                        endIfStopped();
                        action.acceptWithException(chunk);
                    });
        }
    }

    @Override
    public void confirm() {
        endIfStopped();
        Assert.state(
                Backoff.retry(
                        inTransaction ? Duration.ZERO : patience,
                        () -> step.target().runs().hold(runId, execution.getId())),
                () -> "Another execution has taken over step '" + execution.getStepName() + "'");
    }

    @Override
    public void once(ThrowingConsumer<Publication> work) throws Exception {
        Assert.state(
                !inTransaction && !published,
                () ->
                        "The sink of step '%s' calls once a second time, and that work would never run. Do all of it in one call."
                                .formatted(execution.getStepName()));
        endIfStopped();
        inTransaction = true;
        try {
            // A commit whose answer was lost is found by the next try.
            Backoff.retry(
                    patience,
                    () -> store.inTransaction(() -> {
                        confirm();
                        if (step.target().runs().markPublished(runId, execution.getId())) {
                            work.accept(this, (message, failure) -> new CheckedFailure(failure));
                        }
                        return true;
                    }));
        } catch (CheckedFailure wrapped) {
            throw (Exception) wrapped.original();
        } finally {
            inTransaction = false;
        }
        Assert.state(
                Backoff.retry(patience, () -> step.target().runs().plan(runId))
                        .orElseThrow()
                        .isPublished(),
                () ->
                        ("The database rolled back the publication of step '%s' as it committed. PostgreSQL does that when"
                                        + " a sink catches the exception of a failed statement. Let that exception pass.")
                                .formatted(execution.getStepName()));
        published = true;
    }

    @Override
    public void report(String label, String text) {
        new RunRecord(execution.getExecutionContext()).note(label, text);
    }

    private void endIfStopped() {
        // Saving the execution is how a step learns of a stop, and must not roll back with the sink's work.
        if (!inTransaction) {
            mirror.refreshIfDue(() -> partitions);
        }
        if (execution.isTerminateOnly() || services.crews().isLeaving()) {
            stopped = true;
            execution.setTerminateOnly();
            throw new CancellationException("Step '" + execution.getStepName() + "' was stopped");
        }
    }
}
