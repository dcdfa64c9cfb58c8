package io.clusterboost.steps.internal.manager;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.snapshot.SnapshotLostException;
import io.clusterboost.jobs.internal.progress.StepFigures;
import io.clusterboost.steps.JobValues;
import io.clusterboost.steps.Rejects;
import io.clusterboost.steps.Totals;
import io.clusterboost.steps.internal.changes.Increment;
import io.clusterboost.steps.internal.crew.StepServices;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.loss.CommittedRows;
import io.clusterboost.steps.internal.order.OrderKeeper;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.LocalPieces;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.reject.RejectPolicy;
import io.clusterboost.steps.internal.report.RunRecord;
import io.clusterboost.steps.internal.report.StepMirror;
import io.clusterboost.steps.internal.run.RunStart;
import io.clusterboost.steps.internal.run.Staging;
import io.clusterboost.steps.internal.snapshot.StepSnapshot;
import io.clusterboost.writers.Sink;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.StepExecution;

/** The manager's side of one step execution: it plans once, takes charge of the partitions, and sees them through. */
final class StepManager {

    private final BoundStep<?, ?> step;
    private final StepExecution execution;
    private final StepServices services;
    private final RunContext context;
    private final Increment increment;
    private final Duration patience;

    StepManager(BoundStep<?, ?> step, StepExecution execution, StepServices services) {
        this.step = step;
        this.execution = execution;
        this.services = services;
        this.context = new RunContext(execution);
        this.increment = new Increment(execution, step.target().sql());
        this.patience = services.properties().databaseWait();
    }

    /** After a lost snapshot it takes charge again, as a restart would. */
    void run(StepTurn turn) throws Exception {
        StepSnapshot snapshot =
                new StepSnapshot(step, execution, services.crews().snapshots(), turn::learnsOfStop);
        Staging staging = new Staging(step, execution, services.jobRepository(), turn::learnsOfStop);
        LocalPieces local = step.writer().localPieces();
        try (local) {
            while (turn.mayGoOn()) {
                try {
                    run(turn, snapshot, staging);
                    return;
                } catch (SnapshotLostException loss) {
                    snapshot.lose(loss);
                } catch (CancellationException waiting) {
                    if (turn.mayGoOn()) {
                        throw waiting;
                    }
                }
            }
        } catch (Exception failure) {
            staging.fail();
            throw failure;
        } finally {
            snapshot.close(services.crews().isLeaving());
        }
    }

    private void run(StepTurn turn, StepSnapshot snapshot, Staging staging) throws Exception {
        boolean restarted = context.runId().isPresent();
        if (step.writer().sink().isPresent()) {
            Sql target = step.target().sql();
            context.noteBeginning(() -> Backoff.retry(
                    patience, () -> target.dialect().surroundings().now(target)));
        }

        RunStore.StoredPlan plan =
                Backoff.retry(patience, new RunStart(step, execution, services, snapshot, staging)::takeCharge);
        snapshot.show();
        String runId = context.runId().orElseThrow();
        Backoff.retry(patience, () -> {
            increment.enter(runId);
            return true;
        });
        JdbcPartitionStore store = step.target().partitions(runId);
        step.writer().sink().ifPresent(sink -> services.targets().sinks().add(runId, sink));
        Optional<Sink<?>> unpublished = step.writer().sink().filter(sink -> !plan.isPublished());
        if (unpublished.isPresent()) {
            unpublished.get().prepare(runId);
            // The snapshot of a lone node ends with it, so that the run would start over anyway.
            if (snapshot.isHeld()
                    && !step.calls()
                    && services.nodes().get().peers().isEmpty()) {
                unpublished.get().scratchFolder().ifPresent(step.writer().localPieces()::openIn);
            }
        }
        context.planned(step.target().fenced());
        services.jobRepository().updateExecutionContext(execution);
        if (execution.getJobExecution().getExecutionContext().isDirty()) {
            // Other nodes read the job's context from the repository.
            services.jobRepository().updateExecutionContext(execution.getJobExecution());
        }
        new StepFigures(execution).addManager(services.nodes().get().localName());
        StepMirror mirror = new StepMirror(execution, services.jobRepository(), plan.size(), step, restarted);
        try (StepSends sends = new StepSends(step, execution, services.properties(), plan.facts())) {
            if (unpublished.isEmpty()) {
                sends.start();
            }
            write(
                    turn,
                    snapshot,
                    plan,
                    mirror,
                    () -> new StepSupervisor(step, execution, services, store, mirror, sends, restarted));
            if (unpublished.isPresent() && !execution.isTerminateOnly()) {
                new Publisher(step, execution, services, mirror, plan.facts()).publish(unpublished.get());
            }
            if (sends.exist() && !execution.isTerminateOnly()) {
                if (unpublished.isPresent()) {
                    sends.startAfterPublication();
                }
                new StepSupervisor(step, execution, services, store, mirror, sends, true).superviseSends(turn);
            }
        }
        if (!execution.isTerminateOnly()) {
            Backoff.retry(patience, () -> increment.complete(runId, mirror.rejected() > 0))
                    .ifPresent(text -> new RunRecord(execution.getExecutionContext()).note("Changes", text));
            handOnTotals();
            snapshot.complete();
            staging.complete();
        }
    }

    /** Returns when every row is written and checked, or the step is stopped. */
    private void write(
            StepTurn turn,
            StepSnapshot snapshot,
            RunStore.StoredPlan plan,
            StepMirror mirror,
            Supplier<StepSupervisor> supervisor)
            throws Exception {
        String runId = context.runId().orElseThrow();
        try {
            new OrderKeeper(step, execution, patience)
                    .supervise(plan.facts(), () -> supervisor.get().superviseToEnd(turn));
        } catch (Exception failure) {
            noteTarget(runId, failure);
            throw failure;
        }
        if (execution.isTerminateOnly()) {
            return;
        }
        snapshot.end();
        Backoff.retry(patience, () -> new CommittedRows(step).lossAtEnd(runId, factsOf(runId), mirror.written()))
                .ifPresent(loss -> {
                    throw loss;
                });
        if (mirror.rejected() > 0) {
            concludeWithRejects(mirror.rejected());
        }
        if (!plan.isPublished()) {
            checkExpectations(step.target().partitions(runId));
        }
    }

    private void checkExpectations(JdbcPartitionStore store) {
        if (step.definition().expectations().isEmpty()) {
            return;
        }
        Counters done = Partition.sumOf(Backoff.retry(patience, store::all));
        Map<String, BigDecimal> named = new TreeMap<>(done.totals());
        step.totals().forEach(total -> named.putIfAbsent(total.name(), BigDecimal.ZERO));
        Totals totals = new Totals(
                done.read(),
                done.written(),
                done.rejected().total(),
                named,
                new JobValues(execution.getJobExecution()));
        step.definition().expectations().forEach(expectation -> expectation.check(execution.getStepName(), totals));
    }

    /** Lets a restart see what has been deleted since. Without the note, it goes by the one from the start. */
    private void noteTarget(String runId, Exception failure) {
        if (failure instanceof InterruptedException || SqlErrors.isTransient(failure)) {
            return;
        }
        try {
            long written =
                    Partition.sumOf(step.target().partitions(runId).all()).written();
            PlanFacts stored = factsOf(runId);
            PlanFacts noted = new CommittedRows(step).notedAtFailure(runId, stored, written);
            if (!noted.equals(stored)) {
                step.target().runs().replaceFacts(runId, execution.getId(), noted);
            }
        } catch (RuntimeException alsoNoting) {
            failure.addSuppressed(alsoNoting);
        }
    }

    /** As they are now, since the order may have been tightened. */
    private PlanFacts factsOf(String runId) {
        return step.target().runs().plan(runId).orElseThrow().facts();
    }

    /** Stored before the step is complete, so that the next step has them on whichever node it runs. */
    private void handOnTotals() {
        if (!step.totals().isEmpty()) {
            JobExecution job = execution.getJobExecution();
            Map<String, BigDecimal> sums =
                    new RunRecord(execution.getExecutionContext()).read().totals();
            step.totals().forEach(total -> job.getExecutionContext().put(total.name(), total.valueIn(sums)));
            services.jobRepository().updateExecutionContext(job);
        }
    }

    /** Chunks that commit at the same time do not see each other's rejects, and so can pass the limit together. */
    private void concludeWithRejects(long rejected) {
        RejectPolicy policy = step.rejects();
        if (rejected > policy.limit()) {
            throw policy.exceeded("The step has set " + rejected + " rows aside.");
        }
        execution.setExitStatus(new ExitStatus(Rejects.EXIT_CODE, "Rejected rows: " + rejected));
    }
}
