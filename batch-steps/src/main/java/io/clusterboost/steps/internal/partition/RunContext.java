package io.clusterboost.steps.internal.partition;

import io.clusterboost.jobs.internal.progress.StepFigures;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/** What a parallel step keeps in its execution context, from which a restart inherits it. */
public final class RunContext {

    private static final String RUN_ID = "clusterboost.run";
    /** Release 0.1.0 must not find a run before it is planned, or it would add a plan of its own. */
    private static final String PLANNING = "clusterboost.planning";

    private static final String REPLACED = "clusterboost.replaced";
    private static final String ACCEPTED = "clusterboost.accepted";
    private static final String PLANNED = "clusterboost.planned";
    private static final String ONE_NODE = "clusterboost.oneNode";
    private static final String BEGAN = "clusterboost.began";

    private final ExecutionContext context;
    private final long executionId;

    public RunContext(StepExecution execution) {
        this.context = execution.getExecutionContext();
        this.executionId = execution.getId();
    }

    public Optional<String> runId() {
        return Optional.ofNullable(context.get(RUN_ID, String.class))
                .or(() -> Optional.ofNullable(context.get(PLANNING, String.class)));
    }

    /** Names the step of this job instance, however often it plans again. */
    public String firstRunId() {
        return (context.getString(REPLACED, "") + " " + runId().orElseThrow())
                .strip()
                .split(" ", 2)[0];
    }

    /** Whether this is the step's run, or one that it has given up for a new plan. */
    public boolean knows(String runId) {
        return runId().equals(Optional.of(runId))
                || context.getString(REPLACED, "").contains(runId);
    }

    /** Adds to the record of the changes that operators have accepted. */
    public void accepted(String changes) {
        context.putString(
                ACCEPTED,
                (context.getString(ACCEPTED, "") + "\nStep execution " + executionId + ": " + changes).strip());
    }

    /** Random, because job instance ids start again when a job repository is recreated. */
    public String newRunId() {
        String runId = UUID.randomUUID().toString();
        runId().ifPresent(old -> context.putString(REPLACED, (context.getString(REPLACED, "") + " " + old).strip()));
        context.remove(RUN_ID);
        context.remove(PLANNED);
        context.putString(PLANNING, runId);
        return runId;
    }

    /** Keeps the time of the first execution that notes one. */
    public void noteBeginning(Supplier<Instant> now) {
        if (!context.containsKey(BEGAN)) {
            context.putLong(BEGAN, now.get().toEpochMilli());
        }
    }

    public Instant began() {
        return Instant.ofEpochMilli(context.getLong(BEGAN));
    }

    public boolean isPlanned() {
        return context.containsKey(PLANNED);
    }

    /** Whether it was this execution, and not an earlier one, that last let workers start. */
    public boolean isInCharge() {
        return Long.valueOf(executionId).equals(context.get(PLANNED));
    }

    public boolean isFenced() {
        return Boolean.TRUE.equals(context.get(StepFigures.FENCED));
    }

    /** A shared one can be read by other nodes than the manager's. */
    public void holdsSnapshot(Instant taken, boolean shared) {
        context.putLong(StepFigures.SNAPSHOT, taken.toEpochMilli());
        context.put(ONE_NODE, shared ? null : true);
    }

    public void holdsNoSnapshot() {
        context.remove(StepFigures.SNAPSHOT);
        context.remove(ONE_NODE);
    }

    public boolean hasSnapshot() {
        return context.containsKey(StepFigures.SNAPSHOT);
    }

    /** Whether only the manager's node can read the source. */
    public boolean isBoundToManager() {
        return context.containsKey(ONE_NODE);
    }

    public void planned(boolean fenced) {
        context.putString(RUN_ID, runId().orElseThrow());
        context.remove(PLANNING);
        context.putLong(PLANNED, executionId);
        context.put(StepFigures.FENCED, fenced);
    }
}
