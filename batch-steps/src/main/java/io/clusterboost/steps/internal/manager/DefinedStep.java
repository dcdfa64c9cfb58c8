package io.clusterboost.steps.internal.manager;

import io.clusterboost.jdbc.internal.connections.ThreadContext;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jobs.internal.find.ResumableStep;
import io.clusterboost.mapping.ChangedRunException;
import io.clusterboost.steps.JobValues;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.crew.StepServices;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.Pipeline;
import io.clusterboost.steps.internal.definition.StepDefinition;
import io.clusterboost.steps.internal.output.KnownSinks;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.run.Restart;
import io.clusterboost.steps.internal.stock.Scopes;
import io.clusterboost.steps.spi.Assignment;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.StepExecution;

/** The {@link ParallelStep} that a builder makes: a definition, and the node's services to run it with. */
public final class DefinedStep extends ParallelStep implements ResumableStep {

    private final StepDefinition definition;
    private final StepServices services;

    public DefinedStep(StepDefinition definition, StepServices services) {
        super(services.jobRepository());
        this.definition = definition;
        this.services = services;
        setName(definition.name());
    }

    @Override
    public boolean resumesSafely(StepExecution interrupted) {
        return !hasBegun(interrupted) || isFenced(interrupted);
    }

    /** Starts this node's workers for a manager on another node. */
    public Crew serve(Assignment assignment, StepExecution execution) {
        return services.crews()
                .startForPeer(
                        assignment,
                        execution,
                        own -> definition.contextOf(own.getJobExecution()).call(() -> services.bind(definition, own)));
    }

    /** Call within the step's and the job's scope. */
    DataSource targetIn(JobExecution execution) {
        JobValues job = new JobValues(execution);
        Pipeline<?, ?> pipeline = definition.pipeline();
        ThreadContext context = definition.contextOf(execution);
        return context.bind(context.call(() -> services.targets()
                .dataSourceOf(
                        Scopes.targetOf(pipeline.source().apply(job)),
                        pipeline.writer().apply(job),
                        definition.transactionManager())));
    }

    /** Call within the step's and the job's scope. */
    public Optional<ChangedRunException> refusalOf(StepExecution restart) {
        String runId = new RunContext(restart).runId().orElseThrow();
        return definition.contextOf(restart.getJobExecution()).call(() -> {
            BoundStep<?, ?> step = services.bind(definition, restart);
            return step.target()
                    .runs()
                    .plan(runId)
                    .map(plan -> new Restart(
                            step,
                            runId,
                            plan,
                            step.target().partitions(runId).all(),
                            restart.getJobExecution().getJobParameters()))
                    .filter(decision -> !decision.plansAgain())
                    .flatMap(Restart::refusal);
        });
    }

    /** Call within the step's and the job's scope. */
    boolean discard(JobExecution execution, String runId) {
        return definition
                .contextOf(execution)
                .call(() -> definition
                        .pipeline()
                        .writer()
                        .apply(new JobValues(execution))
                        .sink()
                        .map(sink -> KnownSinks.discard(sink, runId))
                        .orElse(true));
    }

    /** Call within the step's and the job's scope. */
    boolean dropWorkTables(StepExecution execution) {
        JobExecution job = execution.getJobExecution();
        return definition
                .contextOf(job)
                .call(() -> services.crews()
                        .snapshots()
                        .workTables()
                        .drop(
                                execution,
                                Scopes.targetOf(definition.pipeline().source().apply(new JobValues(job)))));
    }

    @Override
    protected void doExecute(StepExecution execution) throws Exception {
        services.crews().managing(execution.getJobExecution());
        ThreadContext.Scope context =
                definition.contextOf(execution.getJobExecution()).enter();
        try (context;
                StepTurn turn = new StepTurn(execution, services)) {
            if (turn.await()) {
                new StepManager(services.bind(definition, execution), execution, services).run(turn);
            }
        } catch (RuntimeException failure) {
            throw SqlErrors.withRemedy("Step '" + getName() + "'", failure).orElseThrow(() -> failure);
        }
    }

    /** Only asks: the step is over when its workers have let go, and its manager says so. */
    @Override
    public void stop(StepExecution execution) {
        execution.setTerminateOnly();
    }
}
