package io.clusterboost.steps;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.ChangedRunException;
import io.clusterboost.steps.internal.manager.DefinedStep;
import io.clusterboost.steps.internal.manager.TargetFinder;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.partition.StepTables;
import io.clusterboost.steps.internal.report.RunRecord;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.util.Assert;

/** Watches and steers parallel steps from any node. Thread-safe. */
public final class StepRuns {

    private final TargetFinder targets;

    StepRuns(TargetFinder targets) {
        this.targets = targets;
    }

    /** What the execution's context says; empty if it is not one of a parallel step. It makes no query. */
    public static Optional<StepRun> of(StepExecution execution) {
        return new RunContext(execution).runId().map(id -> new RunRecord(execution.getExecutionContext()).read());
    }

    /**
     * Replaces the job's limits for this step, within a second and for the rest of its run, restarts included.
     *
     * @throws IllegalStateException unless this is a parallel step that has begun
     */
    public void limit(StepExecution execution, Limits limits) {
        boolean stored = new RunContext(execution)
                .runId()
                .map(runId -> new RunStore(new Sql(targets.of(execution))).limit(runId, limits))
                .orElse(false);
        Assert.state(
                stored, () -> "Step '%s' is not a parallel step that is under way".formatted(execution.getStepName()));
    }

    /** Whether the step has begun, and a restart with these parameters would not find its checkpoints. */
    public boolean lacksCheckpoints(StepExecution last, JobParameters restartWith) {
        RunContext context = new RunContext(last);
        if (!context.isPlanned()) {
            return false;
        }
        try {
            DataSource target = targets.of(last, restartWith);
            StepTables.SCHEMA.upgradeIfInstalled(target);
            return new RunStore(new Sql(target))
                    .plan(context.runId().orElseThrow())
                    .isEmpty();
        } catch (BadSqlGrammarException noSuchTable) {
            return true;
        }
    }

    /** Why the step would refuse a restart with these parameters, as far as this node can tell in advance. */
    public Optional<ChangedRunException> refusal(StepExecution last, JobParameters restartWith) {
        return new RunContext(last).isPlanned()
                ? targets.ask(last, restartWith, DefinedStep::refusalOf).flatMap(refusal -> refusal)
                : Optional.empty();
    }
}
