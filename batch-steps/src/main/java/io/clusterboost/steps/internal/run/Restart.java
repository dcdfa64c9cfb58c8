package io.clusterboost.steps.internal.run;

import io.clusterboost.mapping.ChangedRunException;
import io.clusterboost.mapping.SealedTerms;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.StepTerms;
import io.clusterboost.steps.internal.loss.CommittedRows;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.RunStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.parameters.JobParameter;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.util.function.SingletonSupplier;

/** Decides what a new execution does with the run that an earlier one left. It changes nothing itself. */
public final class Restart {

    /** @param accepted the changes that an operator has accepted for this execution */
    record GoOn(PlanFacts facts, List<String> accepted) {}

    private final BoundStep<?, ?> step;
    private final RunStore.StoredPlan plan;
    private final List<Partition> partitions;
    private final @Nullable JobParameter<?> acceptance;
    private final SingletonSupplier<Boolean> obstructed;
    private final SingletonSupplier<Optional<ChangedRunException>> loss;

    public Restart(
            BoundStep<?, ?> step,
            String runId,
            RunStore.StoredPlan plan,
            List<Partition> partitions,
            JobParameters parameters) {
        this.step = step;
        this.plan = plan;
        this.partitions = partitions;
        this.acceptance = parameters.getParameter(ChangedRunException.ACCEPT_PARAMETER);
        this.loss = SingletonSupplier.of(() -> new CommittedRows(step)
                .lossAtRestart(runId, plan.facts(), Partition.sumOf(partitions).written()));
        this.obstructed = SingletonSupplier.of(
                () -> step.source().obstacle(plan.settings()).isPresent());
    }

    public boolean plansAgain() {
        if (plan.isPublished()) {
            return false;
        }
        boolean committed = hasCommitted(partitions);
        // A new plan would forget that a row has killed its node, so that needs a reason.
        if (!committed && partitions.stream().allMatch(partition -> partition.deaths() == 0)) {
            return true;
        }
        return (!committed || step.writer().sink().isPresent()) && (isObstructed() || change().isPresent());
    }

    static boolean hasCommitted(List<Partition> partitions) {
        Counters done = Partition.sumOf(partitions);
        return done.read() > 0 || done.written() > 0;
    }

    /** Whether this node cannot read what was planned. Others may, and each compares its terms for itself. */
    boolean isObstructed() {
        return obstructed.obtain();
    }

    /** Why the run cannot go on. */
    public Optional<ChangedRunException> refusal() {
        return change().map(change ->
                        ChangedRunException.of("Step '" + step.definition().name() + "'", change))
                .filter(this::stands)
                .or(() -> loss.obtain().filter(this::stands));
    }

    /** Throws the refusal if there is one. */
    GoOn goOn() {
        // Before the rows are counted, so that no truncate slips in between.
        PlanFacts facts = new CommittedRows(step)
                .notedAtStart(plan.facts(), Partition.sumOf(partitions).written());
        refusal().ifPresent(refusal -> {
            throw refusal;
        });
        List<String> accepted =
                new ArrayList<>(change().map(SealedTerms.Change::names).orElse(List.of()));
        if (!accepted.isEmpty() || (StepTerms.sealedIn(facts).isEmpty() && !isObstructed())) {
            facts = step.terms().sealedInto(facts, plan.settings());
        }
        if (loss.obtain().isPresent()) {
            accepted.add("the rows that the target has lost");
        }
        return new GoOn(facts, accepted);
    }

    private Optional<SealedTerms.Change> change() {
        return plan.isPublished() || isObstructed()
                ? Optional.empty()
                : step.terms().changeSince(plan);
    }

    private boolean stands(ChangedRunException refusal) {
        return acceptance == null || !refusal.isAcceptedBy(acceptance.value());
    }
}
