package io.clusterboost.steps.internal.order;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.report.RunRecord;
import io.clusterboost.writers.internal.effects.Footprint;
import java.time.Duration;
import java.util.List;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.step.StepExecution;

/** The manager's part in the order of writes: it tightens the order when a worker finds that it must, and reports it. */
public record OrderKeeper(BoundStep<?, ?> step, StepExecution execution, Duration patience) {

    private static final Log log = LogFactory.getLog(ParallelStep.class);

    @FunctionalInterface
    public interface Supervision {
        /** When this ends, in whichever way, no worker can commit. */
        void toEnd() throws Exception;
    }

    /** Also moves the target's sequences, since the rows of a step that fails stay too. */
    public void supervise(PlanFacts planned, Supervision supervision) throws Exception {
        try {
            keepOrder(planned, supervision);
        } catch (Exception failure) {
            try {
                moveSequences(Duration.ZERO);
            } catch (RuntimeException alsoMoving) {
                failure.addSuppressed(alsoMoving);
            }
            throw failure;
        }
        moveSequences(patience);
    }

    private void keepOrder(PlanFacts planned, Supervision supervision) throws Exception {
        String runId = new RunContext(execution).runId().orElseThrow();
        Order order = Order.of(planned, step);
        while (true) {
            note("Order", order.why());
            try {
                supervision.toEnd();
                return;
            } catch (OrderMatters stray) {
                Order next = tightened(order, stray, runId);
                if (next.mode() == order.mode() || !Backoff.retry(patience, () -> store(next, runId))) {
                    throw stray;
                }
                order = next;
            }
        }
    }

    /** False if another execution is in charge by now. */
    private boolean store(Order order, String runId) {
        RunStore runs = step.target().runs();
        return runs.replaceFacts(
                runId,
                execution.getId(),
                order.addTo(runs.plan(runId).orElseThrow().facts()));
    }

    private Order tightened(Order order, OrderMatters stray, String runId) {
        if (!stray.ownSource()) {
            return order.inSourceOrder(String.valueOf(stray.getMessage()));
        }
        List<Partition> all = Backoff.retry(patience, step.target().partitions(runId)::all);
        if (all.size() > 1 || Partition.sumOf(all).written() > 0) {
            throw new IllegalStateException(
                    ("Step '%s' writes to the table that it reads, and %s, so the step could read"
                                    + " that row too. Leave the key of every new row to the database, or read from a copy of the"
                                    + " table.")
                            .formatted(execution.getStepName(), stray.getMessage()));
        }
        return Order.inOnePass(stray.table());
    }

    private void moveSequences(Duration wait) {
        String advice = Backoff.retry(
                        wait, () -> Footprint.moveSequences(step.orderNeeds().footprints()))
                .orElse("");
        note("Sequence", advice);
        if (!advice.isEmpty()) {
            log.warn("Step '" + execution.getStepName() + "': " + advice);
        }
    }

    private void note(String label, String text) {
        new RunRecord(execution.getExecutionContext()).note(label, text);
    }
}
