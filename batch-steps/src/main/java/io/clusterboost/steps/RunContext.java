package io.clusterboost.steps;

import java.util.Optional;
import java.util.UUID;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/** What a parallel step keeps in its execution context, from which a restart inherits it. */
final class RunContext {

    private static final String RUN_ID = "clusterboost.run";
    private static final String PLANNED = "clusterboost.planned";
    private static final String FENCED = "clusterboost.fenced";

    private final ExecutionContext context;
    private final long executionId;

    RunContext(StepExecution execution) {
        this.context = execution.getExecutionContext();
        this.executionId = execution.getId();
    }

    Optional<String> runId() {
        return Optional.ofNullable(context.get(RUN_ID, String.class));
    }

    /** Random, because job instance ids start again when a job repository is recreated. */
    String newRunId() {
        String runId = UUID.randomUUID().toString();
        context.putString(RUN_ID, runId);
        return runId;
    }

    boolean isPlanned() {
        return context.containsKey(PLANNED);
    }

    /** Whether it was this execution, and not an earlier one, that last let workers start. */
    boolean isInCharge() {
        return Long.valueOf(executionId).equals(context.get(PLANNED));
    }

    boolean isFenced() {
        return Boolean.TRUE.equals(context.get(FENCED));
    }

    void planned(boolean fenced) {
        context.putLong(PLANNED, executionId);
        context.put(FENCED, fenced);
    }
}
