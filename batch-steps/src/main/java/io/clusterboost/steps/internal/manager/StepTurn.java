package io.clusterboost.steps.internal.manager;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.steps.internal.crew.StepServices;
import io.clusterboost.steps.internal.crew.Turns;
import java.time.Duration;
import org.springframework.batch.core.step.StepExecution;

/** A step execution's place among this node's {@link Turns}, and the reasons for which it ends before its work does. */
final class StepTurn implements AutoCloseable {

    /** For each waiting step, so that together they ask the job repository at a fixed rate. */
    private static final Duration BETWEEN_ASKING = Duration.ofMillis(500);

    private final StepExecution execution;
    private final StepServices services;
    private final Turns.Turn turn;
    private long asked = System.nanoTime();

    StepTurn(StepExecution execution, StepServices services) {
        this.execution = execution;
        this.services = services;
        this.turn = services.turns().newTurn();
    }

    /** Lets the waiting steps go first. False if the step was stopped meanwhile. */
    boolean await() throws InterruptedException {
        turn.await(this::learnsOfStop);
        return mayGoOn();
    }

    /** For a step that waits, and so does not save its execution in any case. */
    boolean learnsOfStop() {
        askForStopIfDue();
        return isStopped();
    }

    boolean isOver() {
        return turn.isOver();
    }

    /** False if the step was stopped, or its node is leaving. */
    boolean mayGoOn() {
        if (isStopped()) {
            execution.setTerminateOnly();
            return false;
        }

        return true;
    }

    private boolean isStopped() {
        return execution.isTerminateOnly() || services.crews().isLeaving();
    }

    /** The repository marks a stopped execution as it saves it. */
    private void askForStopIfDue() {
        if (System.nanoTime() - asked
                < BETWEEN_ASKING.toNanos() * Math.max(1, services.turns().waiting())) {
            return;
        }
        asked = System.nanoTime();
        try {
            services.jobRepository().update(execution);
        } catch (RuntimeException failure) {
            if (!SqlErrors.isTransient(failure)) {
                throw failure;
            }
        }
    }

    @Override
    public void close() {
        turn.close();
    }
}
