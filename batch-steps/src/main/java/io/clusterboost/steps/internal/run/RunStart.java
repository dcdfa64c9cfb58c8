package io.clusterboost.steps.internal.run;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.Limits;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.internal.crew.StepServices;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.loss.CommittedRows;
import io.clusterboost.steps.internal.order.OrderPlanner;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PartitionTaker;
import io.clusterboost.steps.internal.partition.PieceStore;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.snapshot.StepSnapshot;
import io.clusterboost.steps.internal.stage.ItemKeys;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.util.Assert;

/** Finds or makes the plan of a step execution, and shuts out all earlier executions. Safe to repeat after any error. */
public record RunStart(
        BoundStep<?, ?> step, StepExecution execution, StepServices services, StepSnapshot snapshot, Staging staging) {

    /** A call takes so much longer than a write that this many rows are worth a partition. */
    private static final int FEWEST_CALLED_ROWS = 500;

    private static final Log log = LogFactory.getLog(ParallelStep.class);

    /** Afterwards the execution's context names the run. */
    public RunStore.StoredPlan takeCharge() {
        RunContext context = new RunContext(execution);
        Optional<String> earlier = context.runId();
        if (earlier.isPresent()) {
            runs().take(earlier.get(), execution.getId());
            Optional<RunStore.StoredPlan> stored = runs().plan(earlier.get());
            if (stored.isPresent()) {
                return restart(earlier.get(), stored.get());
            }
        }
        if (context.isPlanned()) {
            throw new IllegalStateException(("Step '%s' has begun, but its checkpoints (run %s) are not in the target"
                            + " database. Planning again could write rows twice."
                            + " Restart with the original target, or clear the target"
                            + " and start a new job instance.")
                    .formatted(execution.getStepName(), earlier.orElse("")));
        }
        return store(earlier.orElseGet(context::newRunId), plan());
    }

    private RunStore.StoredPlan restart(String runId, RunStore.StoredPlan stored) {
        JdbcPartitionStore partitions = step.target().partitions(runId);
        // First, so that what is committed stays as it is seen.
        new PartitionTaker(partitions).adoptAll(execution.getId());
        List<Partition> left = partitions.all();
        if (!stored.isPublished()) {
            staging.beforeRestart(
                    !Restart.hasCommitted(left) || step.writer().sink().isPresent());
        }
        Restart restart = new Restart(
                step, runId, stored, left, execution.getJobExecution().getJobParameters());
        boolean startsOver = !snapshot.rejoin(stored, left)
                || (step.writer().sink().isPresent()
                        && !stored.isPublished()
                        && new PieceStore(step.target().sql(), runId).hasReferences());
        Optional<OrderPlanner.Planned> again =
                startsOver || restart.plansAgain() ? planAgain(restart) : Optional.empty();
        if (again.isPresent()) {
            return replace(runId, again.get());
        }
        Restart.GoOn going = restart.goOn();
        if (!going.accepted().isEmpty()) {
            String accepted = String.join(", ", going.accepted());
            log.warn("Step '%s' goes on with a change accepted in: %s".formatted(execution.getStepName(), accepted));
            new RunContext(execution).accepted(accepted);
            services.jobRepository().updateExecutionContext(execution);
            new CommittedRows(step).forgetGoneWitnesses(runId);
        }
        PlanFacts ordered = new OrderPlanner(step).resume(stored.settings(), going.facts(), !restart.isObstructed());
        PlanFacts facts = snapshot.resumed(stored, ordered, left);
        if (!facts.equals(stored.facts())) {
            requireInCharge(runs().replaceFacts(runId, execution.getId(), facts));
        }
        return new RunStore.StoredPlan(stored.settings(), stored.size(), facts);
    }

    /** Empty if this node lacks the input, which another may have. */
    private Optional<OrderPlanner.Planned> planAgain(Restart restart) {
        try {
            return Optional.of(plan());
        } catch (BadDataException | UncheckedIOException unreadable) {
            if (services.nodes().get().peers().isEmpty() || !restart.isObstructed()) {
                throw unreadable;
            }
            log.warn("Step '%s' keeps its plan, since this node cannot make another: %s"
                    .formatted(execution.getStepName(), unreadable.getMessage()));
            return Optional.empty();
        }
    }

    /** Under a new id, or a frozen worker could take a new partition for the one that it held. */
    private RunStore.StoredPlan replace(String oldId, OrderPlanner.Planned planned) {
        Optional<Limits> limits = runs().limits(oldId);
        String runId = new RunContext(execution).newRunId();
        RunStore.StoredPlan stored = store(runId, planned);
        limits.ifPresent(kept -> runs().limit(runId, kept));
        return stored;
    }

    private OrderPlanner.Planned plan() {
        PlanFacts known = new CommittedRows(step)
                .notedAtStart(step.terms().withZones(step.stages().plannedInto(PlanFacts.NONE)), 0);
        Runnable leaveTrace = () -> create(new RunContext(execution).runId().orElseThrow());
        staging.beforePlanning(leaveTrace);
        Plan divided = snapshot.plan(this::divide, leaveTrace);
        OrderPlanner.Planned planned = new OrderPlanner(step)
                .plan(
                        divided,
                        snapshot.notedIn(
                                step.writer().sink().isPresent()
                                        ? known.with(CheckpointCleaner.HAS_SINK, "true")
                                        : known));
        return new OrderPlanner.Planned(
                planned.plan(),
                step.terms()
                        .sealedInto(
                                step.terms()
                                        .withClock(ItemKeys.notedIn(
                                                planned.facts(),
                                                step.source(),
                                                planned.plan().settings())),
                                planned.plan().settings()));
    }

    private Plan divide(Source<?> source) {
        int set = step.definition().partitions();
        if (!step.divisible()) {
            return source.plan(1);
        }
        if (set > 0) {
            return source.plan(set, 1);
        }
        int nodes = 1 + services.nodes().get().peers().size();
        int workers = step.workersOn(services.crews().slotsFor(step), nodes) * nodes;
        return step.calls() ? source.plan(workers, FEWEST_CALLED_ROWS) : source.plan(workers);
    }

    private void create(String runId) {
        services.jobRepository().updateExecutionContext(execution);
        runs().create(
                        runId,
                        execution.getJobExecution().getJobInstance().getJobName(),
                        execution.getStepName(),
                        execution.getId());
    }

    private RunStore.StoredPlan store(String runId, OrderPlanner.Planned planned) {
        create(runId);
        requireInCharge(runs().store(
                        runId,
                        execution.getId(),
                        planned.plan(),
                        planned.facts(),
                        step.target().partitions(runId)));
        snapshot.planStored();
        return new RunStore.StoredPlan(planned.plan().settings(), planned.plan().size(), planned.facts());
    }

    private void requireInCharge(boolean stored) {
        Assert.state(stored, () -> "Another execution has taken over step '" + execution.getStepName() + "'");
    }

    private RunStore runs() {
        return step.target().runs();
    }
}
