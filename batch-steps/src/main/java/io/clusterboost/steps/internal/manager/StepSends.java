package io.clusterboost.steps.internal.manager;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.steps.StepProperties;
import io.clusterboost.steps.internal.call.CallSteering;
import io.clusterboost.steps.internal.call.CrewCalls;
import io.clusterboost.steps.internal.crew.RunSurroundings;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.event.EventStore;
import io.clusterboost.steps.internal.event.Sending;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.report.RunRecord;
import io.clusterboost.steps.internal.send.Delivery;
import java.time.Duration;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.util.Assert;

/** When the events of one step execution may leave. For a step that does not send, it does nothing. */
final class StepSends implements AutoCloseable {

    private final BoundStep<?, ?> step;
    private final StepExecution execution;
    private final StepProperties properties;
    private final PlanFacts facts;
    private final @Nullable Sending sending;
    private final EventStore store;
    private @Nullable Delivery delivery;

    /** Call before any worker starts. */
    StepSends(BoundStep<?, ?> step, StepExecution execution, StepProperties properties, PlanFacts facts) {
        this.step = step;
        this.execution = execution;
        this.properties = properties;
        this.facts = facts;
        this.sending = step.definition().sending();
        this.store = new EventStore(
                step.target().sql(), new RunContext(execution).runId().orElseThrow());
        if (sending != null && sending.orderKey() != null) {
            Backoff.retry(properties.databaseWait(), () -> {
                store.beginOrder();
                return true;
            });
        }
    }

    boolean exist() {
        return sending != null;
    }

    void start() {
        if (sending != null && delivery == null) {
            CrewCalls calls = new RunSurroundings(step, facts, execution)
                    .startCalls(
                            Delivery.stagesOf(sending),
                            CallSteering.sendingCrewOf(execution),
                            properties.serviceWait());
            delivery = new Delivery(step, execution, calls, properties.databaseWait());
        }
    }

    /** Once an event may have left, a restart must neither start over nor publish again. */
    void startAfterPublication() {
        RunStore runs = step.target().runs();
        Assert.state(
                Backoff.retry(
                        properties.databaseWait(),
                        () -> runs.markPublished(store.runId(), execution.getId())
                                || runs.isInCharge(store.runId(), execution.getId())),
                () -> "Another execution has taken over step '" + execution.getStepName() + "'");
        start();
    }

    void throwFailure() throws Exception {
        if (delivery != null) {
            delivery.throwFailure();
        }
    }

    /** See {@link Delivery#awaitRest}. */
    boolean awaitRest(Duration most) throws Exception {
        return delivery == null || delivery.awaitRest(most);
    }

    /** Tells the report how many events are left to a restart. */
    @Override
    public void close() {
        Delivery ending = delivery;
        delivery = null;
        if (ending != null) {
            ending.close();
            try {
                long left = new EventStore(store.sql().withTimeout(Duration.ofSeconds(5)), store.runId()).count();
                new RunRecord(execution.getExecutionContext())
                        .note("Not sent", left == 0 ? "" : left + " events wait for a restart");
            } catch (RuntimeException failure) {
                LogFactory.getLog(StepSends.class).debug("The events that are left could not be counted", failure);
            }
        }
    }
}
