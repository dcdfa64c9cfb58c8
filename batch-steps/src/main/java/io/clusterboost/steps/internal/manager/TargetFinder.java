package io.clusterboost.steps.internal.manager;

import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.steps.internal.stock.PrivateJobExecution;
import io.clusterboost.steps.internal.stock.Scopes;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.StepExecution;

/** Finds the database that holds an execution's checkpoints and rejects, on a node that may never have run the step. */
public record TargetFinder(JobCatalog catalog, Supplier<DataSource> mainDataSource) {

    public DataSource of(StepExecution execution) {
        return of(execution, execution.getJobExecution().getJobParameters());
    }

    /** For a step that this node does not have, that can only be the application's own database. */
    public DataSource of(StepExecution execution, JobParameters parameters) {
        return ask(execution, parameters, (step, own) -> step.targetIn(own.getJobExecution()))
                .orElseGet(mainDataSource);
    }

    /** Has the step's sink discard a run; false if this node does not have the step. */
    public boolean discard(StepExecution execution, String runId) {
        return ask(
                        execution,
                        execution.getJobExecution().getJobParameters(),
                        (step, own) -> step.discard(own.getJobExecution(), runId))
                .orElse(false);
    }

    /** Drops the work tables of a step that can never go on; false if some stay, or this node does not have the step. */
    public boolean dropWorkTables(StepExecution execution) {
        return ask(execution, execution.getJobExecution().getJobParameters(), DefinedStep::dropWorkTables)
                .orElse(false);
    }

    /** Asks the step in the scopes that it would have under these parameters; empty if this node does not have it. */
    public <T> Optional<T> ask(
            StepExecution execution, JobParameters parameters, BiFunction<DefinedStep, StepExecution, T> question) {
        JobExecution job = new PrivateJobExecution(execution.getJobExecution(), parameters);
        return Scopes.within(
                Scopes.privateCopy(execution, job),
                own -> catalog.step(job, own.getStepName())
                        .filter(DefinedStep.class::isInstance)
                        .map(step -> question.apply((DefinedStep) step, own)));
    }
}
