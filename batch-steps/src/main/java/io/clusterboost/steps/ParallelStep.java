package io.clusterboost.steps;

import io.clusterboost.jdbc.Internal;
import io.clusterboost.jdbc.internal.connections.ThreadContext;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.ChangedRunException;
import io.clusterboost.steps.spi.Assignment;
import io.clusterboost.steps.spi.Crew;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.AbstractStep;
import org.springframework.batch.core.step.StepExecution;

/**
 * A step that divides its input into partitions and works on them with every free slot of this node, or of the cluster.
 * Each chunk commits together with its checkpoint in the target database, so a restart, on any node, goes on from
 * there. Rows are written in no particular order, unless the step is sequential. Thread-safe: several job instances may
 * run one step at once.
 */
public final class ParallelStep extends AbstractStep {

    private final StepDefinition definition;
    private final StepServices services;

    ParallelStep(StepDefinition definition, StepServices services) {
        super(services.jobRepository());
        this.definition = definition;
        this.services = services;
        setName(definition.name());
    }

    /** Whether this execution of a parallel step, cut short at any point, can be run again with no row doubled. */
    public static boolean isFenced(StepExecution execution) {
        return new RunContext(execution).isFenced();
    }

    /** Whether this very execution got as far as its workers, from where each partition counts its own deaths. */
    public static boolean tookCharge(StepExecution execution) {
        return new RunContext(execution).isInCharge();
    }

    /** Whether this execution of a parallel step, or one that it continues, has let workers start. */
    public static boolean hasBegun(StepExecution execution) {
        return new RunContext(execution).isPlanned();
    }

    /** Starts this node's workers for a manager on another node. */
    @Internal
    public Crew serve(Assignment assignment, StepExecution execution) {
        return services.crews()
                .startForPeer(
                        assignment,
                        execution,
                        own -> definition
                                .contextOf(own.getJobExecution())
                                .call(() -> BoundStep.of(definition, own, services)));
    }

    /** Call within the step's and the job's scope. */
    DataSource targetIn(JobExecution execution) {
        JobValues job = new JobValues(execution);
        Pipeline<?, ?> pipeline = definition.pipeline();
        ThreadContext context = definition.contextOf(execution);
        return context.bind(context.call(() -> services.targets()
                .dataSourceOf(
                        Scopes.targetOf(pipeline.source().apply(job)),
                        Scopes.targetOf(pipeline.writer().apply(job).part()),
                        definition.transactionManager())));
    }

    /** Call within the step's and the job's scope. */
    Optional<ChangedRunException> refusalOf(StepExecution restart) {
        String runId = new RunContext(restart).runId().orElseThrow();
        return definition.contextOf(restart.getJobExecution()).call(() -> {
            BoundStep<?, ?> step = BoundStep.of(definition, restart, services);
            return step.target()
                    .runs()
                    .plan(runId)
                    .map(plan -> new Restart(
                            step,
                            plan,
                            step.target().partitions(runId).all(),
                            restart.getJobExecution().getJobParameters()))
                    .filter(decision -> !decision.plansAgain())
                    .flatMap(Restart::refusal);
        });
    }

    @Override
    protected void doExecute(StepExecution execution) throws Exception {
        services.crews().managing(execution.getJobExecution());
        ThreadContext.Scope context =
                definition.contextOf(execution.getJobExecution()).enter();
        try (context;
                StepTurn turn = new StepTurn(execution, services)) {
            if (turn.await()) {
                new StepManager(BoundStep.of(definition, execution, services), execution, services).run(turn);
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
