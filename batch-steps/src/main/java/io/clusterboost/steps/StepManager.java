package io.clusterboost.steps;

import io.clusterboost.jdbc.Backoff;
import io.clusterboost.writers.CsvExport;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private final RunStore runs;
    private final Duration patience;

    StepManager(BoundStep<?, ?> step, StepExecution execution, StepServices services) {
        this.step = step;
        this.execution = execution;
        this.services = services;
        this.context = new RunContext(execution);
        this.runs = step.target().runs();
        this.patience = services.properties().databaseWait();
    }

    void run() throws Exception {
        services.crews().managing(execution.getJobExecution());
        Optional<String> earlierRun = context.runId();
        String runId = earlierRun.orElseGet(context::newRunId);
        if (earlierRun.isEmpty()) {
            services.jobRepository().updateExecutionContext(execution);
        }
        Optional<ExportFile> export = step.writer() instanceof ExportWriter<?> writer
                ? Optional.of(new ExportFile(writer.export().lines(), runId, execution.getId()))
                : Optional.empty();
        export.ifPresent(ExportFile::check);
        JdbcPartitionStore store = step.target().partitions(runId);
        RunStore.StoredPlan plan = Backoff.retry(patience, new Planning(runId, store, earlierRun.isPresent()));
        context.planned(step.target().fenced());
        services.jobRepository().updateExecutionContext(execution);
        if (execution.getJobExecution().getExecutionContext().isDirty()) {
            // Other nodes read the job's context from the repository.
            services.jobRepository().updateExecutionContext(execution.getJobExecution());
        }
        StepMirror mirror =
                new StepMirror(execution, services.jobRepository(), plan.size(), step.totals(), earlierRun.isPresent());
        new StepSupervisor(step, execution, services, store, mirror, earlierRun.isPresent()).superviseToEnd();
        if (execution.isTerminateOnly()) {
            return;
        }
        if (mirror.rejected() > 0) {
            concludeWithRejects(mirror.rejected());
        }
        if (export.isPresent()) {
            publish(export.get(), runId, Backoff.retry(patience, store::all), mirror);
        }
        handOnTotals();
    }

    private void publish(ExportFile file, String runId, List<Partition> partitions, StepMirror mirror)
            throws Exception {
        CsvExport.Summary summary =
                new CsvExport.Summary(Partition.sumOf(partitions).written(), sums());
        boolean published =
                file.publish(partitions, new PieceStore(step.target().sql(), runId), summary, patience, () -> {
                    // Fails if the job has another manager by now.
                    mirror.refreshIfDue(() -> partitions);
                    return execution.isTerminateOnly() || services.crews().isLeaving();
                });
        if (!published) {
            execution.setTerminateOnly();
        }
    }

    private Map<String, BigDecimal> sums() {
        return new RunRecord(execution.getExecutionContext()).read().totals();
    }

    /** Stored before the step is complete, so that the next step has them on whichever node it runs. */
    private void handOnTotals() {
        if (!step.totals().isEmpty()) {
            JobExecution job = execution.getJobExecution();
            Map<String, BigDecimal> sums = sums();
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

    /** Finds or makes the plan. Safe to repeat after any error. */
    private final class Planning implements Supplier<RunStore.StoredPlan> {

        private final String runId;
        private final JdbcPartitionStore store;
        private boolean triedBefore;

        Planning(String runId, JdbcPartitionStore store, boolean triedBefore) {
            this.runId = runId;
            this.store = store;
            this.triedBefore = triedBefore;
        }

        @Override
        public RunStore.StoredPlan get() {
            long epoch = execution.getId();
            if (triedBefore) {
                runs.take(runId, epoch);
                Optional<RunStore.StoredPlan> stored = runs.plan(runId);
                if (stored.isPresent()) {
                    new PartitionTaker(store).adoptAll(epoch);
                    return stored.get();
                }
            }
            triedBefore = true;
            if (context.isPlanned()) {
                throw new IllegalStateException(
                        ("Step '%s' has begun, but its checkpoints (run %s) are not in the target"
                                        + " database. Planning again could write rows twice."
                                        + " Restart with the original target, or clear the target"
                                        + " and start a new job instance.")
                                .formatted(execution.getStepName(), runId));
            }
            runs.create(
                    runId, execution.getJobExecution().getJobInstance().getJobName(), execution.getStepName(), epoch);
            Planner.Planned planned = new Planner(step, services).plan(PlanFacts.NONE);
            if (!runs.store(runId, epoch, planned.plan(), planned.facts(), store)) {
                throw new IllegalStateException(
                        "Another execution has taken over step '" + execution.getStepName() + "'");
            }
            return new RunStore.StoredPlan(
                    planned.plan().settings(), planned.plan().size(), planned.facts());
        }
    }
}
