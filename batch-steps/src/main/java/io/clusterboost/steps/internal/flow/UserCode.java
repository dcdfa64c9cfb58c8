package io.clusterboost.steps.internal.flow;

import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.Listeners;
import io.clusterboost.steps.internal.output.Output;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.steps.internal.stock.ContextText;
import io.clusterboost.steps.internal.stock.Scopes;
import io.clusterboost.steps.internal.stock.StockParts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.listener.StepListenerFactoryBean;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemStream;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.support.CompositeItemStream;

/**
 * The processor, writer and listeners of one partition, in a step scope that lasts from {@link #open} to {@link #close}
 * on one thread.
 */
final class UserCode<I, O> implements AutoCloseable {

    /** The key of the partition's number in the step's execution context, as step-scoped beans see it. */
    private static final String PARTITION_KEY = "clusterboost.partition";

    private final BoundStep<I, O> step;
    /** By the number of their stage; one that is no processor has one that changes nothing. */
    private final List<ItemProcessor<Object, Object>> processors;

    private final ItemProcessor<? super I, ? extends O> processor;
    private final boolean processorKeepsState;
    private final ItemWriter<? super O> writer;
    private final UnaryOperator<Counters> recount;
    private final Listeners<I, O> listeners;
    private final List<ItemStream> streams = new ArrayList<>();
    private final ExecutionContext streamState;

    @SuppressWarnings("unchecked") // With no processor the two types are one.
    private UserCode(BoundStep<I, O> step, String runId, Partition partition) {
        this.step = step;
        this.processors =
                step.stages().all().stream().map(UserCode::processorOf).toList();
        this.processor = processors.isEmpty() ? (I item) -> (O) item : (ItemProcessor<I, O>) processors.get(0);
        this.processorKeepsState = processors.stream().anyMatch(StockParts::keepsState);
        Output.Opened<O> output = step.writer().open(step.target().sql(), runId, partition);
        this.writer = output.writer();
        this.recount = output.recount();
        this.listeners = new Listeners<>(Stream.concat(
                        step.definition().listeners().stream().map(Scopes::targetOf),
                        parts().filter(StepListenerFactoryBean::isListener).map(StepListenerFactoryBean::getListener))
                .distinct()
                .toList());
        this.streamState = ContextText.decode(partition.checkpoint().streamState());
    }

    static <I, O> UserCode<I, O> open(
            BoundStep<I, O> step, StepExecution execution, String runId, Partition partition) {
        StepExecution own = Scopes.privateCopy(execution, execution.getJobExecution());
        own.getExecutionContext().putInt(PARTITION_KEY, partition.number());
        StepSynchronizationManager.register(own);
        UserCode<I, O> code = null;
        try {
            code = new UserCode<>(step, runId, partition);
            code.openStreams();
            return code;
        } catch (RuntimeException | Error failure) {
            if (code == null) {
                StepSynchronizationManager.release();
            } else {
                code.close();
            }
            throw failure;
        }
    }

    @SuppressWarnings("unchecked") // The builder has matched each stage's input to the output before it.
    private static ItemProcessor<Object, Object> processorOf(Stage stage) {
        return stage instanceof Stage.Processing own
                ? (ItemProcessor<Object, Object>) Scopes.targetOf(own.processor())
                : item -> item;
    }

    private Stream<Object> parts() {
        return Stream.concat(processors.stream(), Stream.of(writer));
    }

    ItemProcessor<Object, Object> processor(int stage) {
        return processors.get(stage);
    }

    private void openStreams() {
        parts().filter(StockParts::keepsState).distinct().forEach(part -> {
            ItemStream stream = (ItemStream) part;
            stream.open(streamState);
            streams.add(stream);
        });
    }

    /** For a step with at most one plain processor. Null if the item is filtered out. */
    @Nullable
    O process(I item) throws Exception {
        return listeners.process(item, processor);
    }

    /** Also sends the changes that the transaction holds in memory, so that their errors are the write's. */
    void write(List<O> items) throws Exception {
        if (items.isEmpty()) {
            step.target().flush();
            return;
        }
        listeners.write(new Chunk<>(items), chunk -> {
            writer.write(chunk);
            step.target().flush();
        });
    }

    Listeners<I, O> listeners() {
        return listeners;
    }

    boolean readsInTransaction() {
        return step.source().traits().readsInTransaction();
    }

    boolean processorKeepsState() {
        return processorKeepsState;
    }

    /** A savepoint undoes neither what a stream has done to its own state, nor changes to entities. */
    boolean savepointUndoesWrite() {
        return !processorKeepsState
                && !StockParts.keepsState(writer)
                && (!step.target().buffers()
                        || (writesItemsAsGiven() && !readsInTransaction() && !listeners.hearOfWrites()));
    }

    /** Whether a {@link io.clusterboost.writers.BadItemException}'s index is one among the items given to write. */
    boolean writesItemsAsGiven() {
        return step.writer().isTransactional();
    }

    /** The true counts, where an item may stand for many rows. */
    Counters recount(Counters items) {
        return recount.apply(items);
    }

    @Nullable
    String streamState() {
        if (streams.isEmpty()) {
            return null;
        }
        streams.forEach(stream -> stream.update(streamState));
        return ContextText.encode(streamState);
    }

    @Override
    public void close() {
        try {
            new CompositeItemStream(streams).close();
        } finally {
            StepSynchronizationManager.release();
        }
    }
}
