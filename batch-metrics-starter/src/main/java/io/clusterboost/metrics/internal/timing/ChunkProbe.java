package io.clusterboost.metrics.internal.timing;

import io.micrometer.observation.ObservationRegistry;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.listener.ChunkListener;
import org.springframework.batch.core.listener.ItemWriteListener;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.scope.context.StepContext;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.item.ChunkOrientedStep;
import org.springframework.batch.core.step.tasklet.TaskletStep;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStream;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Drives the {@link ChunkClock} of each running execution of a stock step. It is called a few times a chunk, and never
 * for an item. It is a stream because that alone is called for every chunk of every kind of stock step.
 */
final class ChunkProbe<I, O> implements StepExecutionListener, ChunkListener<I, O>, ItemWriteListener<O>, ItemStream {

    private static final Log log = LogFactory.getLog(ChunkProbe.class);

    /** By identity: a repository that keeps no history gives different executions the same id. */
    private final Map<StepExecution, ChunkClock> clocks = Collections.synchronizedMap(new IdentityHashMap<>());

    private final Supplier<ObservationRegistry> observations;

    private ChunkProbe(Supplier<ObservationRegistry> observations) {
        this.observations = observations;
    }

    static <I, O> void attachTo(ChunkOrientedStep<I, O> step, Supplier<ObservationRegistry> observations) {
        ChunkProbe<I, O> probe = new ChunkProbe<>(observations);
        step.registerStepExecutionListener(probe);
        step.registerChunkListener(probe);
        step.registerItemWriteListener(probe);
        step.registerItemStream(probe);
    }

    static void attachTo(TaskletStep step, Supplier<ObservationRegistry> observations) {
        ChunkProbe<?, ?> probe = new ChunkProbe<>(observations);
        step.registerStepExecutionListener(probe);
        step.registerStream(probe);
    }

    @Override
    public void beforeStep(StepExecution step) {
        clocks.put(step, new ChunkClock(step, observations.get()));
    }

    @Override
    public void beforeChunk(Chunk<I> chunk) {
        withClock((step, clock) -> {
            clock.endPhase("read");
            clock.observe();
        });
    }

    @Override
    public void beforeWrite(Chunk<? extends O> chunk) {
        withClock((step, clock) -> {
            clock.endPhase("process");
            clock.observe();
            if (log.isTraceEnabled()) {
                chunk.forEach(item -> log.trace("Step " + step.getStepName() + " writes " + item));
            }
        });
    }

    @Override
    public void afterWrite(Chunk<? extends O> chunk) {
        withClock((step, clock) -> clock.endPhase("write"));
    }

    @Override
    public void update(ExecutionContext context) {
        if (TransactionSynchronizationManager.isSynchronizationActive()) {
            withClock((step, clock) -> {
                long recordsSoFar = step.getReadCount();
                TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                        clock.committed(recordsSoFar);
                    }
                });
            });
        }
    }

    @Override
    public @Nullable ExitStatus afterStep(StepExecution step) {
        ChunkClock clock = clocks.remove(step);
        if (clock != null) {
            clock.close();
        }
        return null;
    }

    private void withClock(BiConsumer<StepExecution, ChunkClock> action) {
        StepContext context = StepSynchronizationManager.getContext();
        if (context != null) {
            ChunkClock clock = clocks.get(context.getStepExecution());
            if (clock != null) {
                action.accept(context.getStepExecution(), clock);
            }
        }
    }
}
