package io.clusterboost.steps;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Range;
import io.clusterboost.writers.DatabaseWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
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
import org.springframework.dao.TransientDataAccessResourceException;

/** The parts of one partition, in a step scope that lasts from {@link #open} to {@link #close} on one thread. */
final class ScopedParts<I, O> implements Parts<I, O> {

    /** What a worker keeps from one hold to the next, since a rollback ends a hold. */
    record Memory(Suspects suspects, Retries retries) {}

    /** The key of the partition's number in the step's execution context, as step-scoped beans see it. */
    private static final String PARTITION_KEY = "clusterboost.partition";

    private final BoundStep<I, O> step;
    private final String settings;
    private final ItemProcessor<? super I, ? extends O> processor;
    private final ItemWriter<? super O> writer;
    private final Listeners<I, O> listeners;
    private final List<ItemStream> streams = new ArrayList<>();
    private final ExecutionContext streamState;
    private final Screen<I, O> screen;
    private final Retries retries;

    @SuppressWarnings("unchecked") // With no processor the two types are one.
    private ScopedParts(BoundStep<I, O> step, String settings, String runId, Partition partition, Memory memory) {
        this.step = step;
        this.retries = memory.retries();
        this.settings = settings;
        this.processor = step.processor() == null ? (I item) -> (O) item : Scopes.targetOf(step.processor());
        this.writer = step.writer().open(step.target().sql(), runId, partition);
        this.listeners = new Listeners<>(Stream.concat(
                        step.definition().listeners().stream().map(Scopes::targetOf),
                        Stream.of(processor, writer)
                                .filter(StepListenerFactoryBean::isListener)
                                .map(StepListenerFactoryBean::getListener))
                .distinct()
                .toList());
        this.streamState = Contexts.decode(partition.checkpoint().streamState());
        this.screen = step.rejects().screens()
                ? rejectingScreen(runId, partition, memory.suspects())
                : new StrictScreen<>(this);
    }

    /** A savepoint undoes neither what a stream has done to its own state, nor changes to entities. */
    private Screen<I, O> rejectingScreen(String runId, Partition partition, Suspects suspects) {
        Target target = step.target();
        boolean ownWriter = writesItemsAsGiven();
        boolean savepointsServe = target.fenced()
                && !keepsState(processor)
                && !keepsState(writer)
                && (!target.buffers() || (ownWriter && !readsInTransaction()));
        return new RejectingScreen<>(
                this,
                step.rejects(),
                new RejectStore(target.sql(), runId),
                partition,
                new RejectingScreen.Undoing<>(
                        savepointsServe ? new Sieve<>(this, step.rejects(), target.sql()) : null,
                        target.buffers() || keepsState(processor),
                        target.fenced(),
                        suspects));
    }

    static <I, O> ScopedParts<I, O> open(
            BoundStep<I, O> step, String settings, StepExecution execution, Partition partition, Memory memory) {
        StepExecution own = Scopes.privateCopy(execution, execution.getJobExecution());
        own.getExecutionContext().putInt(PARTITION_KEY, partition.number());
        StepSynchronizationManager.register(own);
        ScopedParts<I, O> parts = null;
        try {
            parts = new ScopedParts<>(
                    step, settings, new RunContext(execution).runId().orElseThrow(), partition, memory);
            parts.openStreams();
            return parts;
        } catch (RuntimeException | Error failure) {
            if (parts == null) {
                StepSynchronizationManager.release();
            } else {
                parts.close();
            }
            throw failure;
        }
    }

    /** Our own writers are streams only so that a stock step makes them look their target up. */
    static boolean keepsState(@Nullable Object part) {
        return part instanceof ItemStream && !(part instanceof DatabaseWriter<?>);
    }

    private void openStreams() {
        Stream.of(processor, writer).filter(ScopedParts::keepsState).distinct().forEach(part -> {
            ItemStream stream = (ItemStream) part;
            stream.open(streamState);
            streams.add(stream);
        });
    }

    @Override
    public Cursor<I> open(Range range) {
        return step.rejects().screens()
                ? step.source().openKeepingBadRows(settings, range)
                : step.source().open(settings, range);
    }

    @Override
    public boolean readsInTransaction() {
        return step.source() instanceof LiveSource;
    }

    @Override
    public Optional<String> split(Range range, long keepAtLeast, long keepAtMost) {
        return step.divisible() ? step.source().split(settings, range, keepAtLeast, keepAtMost) : Optional.empty();
    }

    @Override
    public @Nullable O process(I item) throws Exception {
        if (step.definition().retryPolicy() == null) {
            return listeners.process(item, processor);
        }
        boolean leavesTraces = readsInTransaction() || keepsState(processor);
        return retries.<@Nullable O>run(
                leavesTraces && step.target().fenced(), () -> listeners.process(item, processor));
    }

    @Override
    public void write(List<O> items) throws Exception {
        retries.run(step.target().fenced(), () -> {
            listeners.write(new Chunk<>(items), chunk -> {
                writer.write(chunk);
                step.target().flush();
            });
            return true;
        });
        retries.succeeded();
    }

    @Override
    public void flush() {
        step.target().flush();
    }

    @Override
    public boolean writesItemsAsGiven() {
        return writer instanceof DatabaseWriter<?> || step.writer() instanceof ExportWriter<?>;
    }

    @Override
    public Tally recount(Tally items) {
        return writer instanceof PartitionWriter.Recounting<?> own ? own.recount(items) : items;
    }

    @Override
    public <T> T impatiently(Supplier<T> work) {
        Duration limit = step.definition().lockTimeout();
        return limit == null ? work.get() : new LockTimeout(step.target().sql(), limit).around(work);
    }

    @Override
    public Partition observe(Supplier<Partition> transaction) {
        return step.watch().observe(() -> {
            try {
                return transaction.get();
            } catch (RuntimeException failure) {
                if (step.source() instanceof LiveSource live && live.isConflict(failure)) {
                    throw new TransientDataAccessResourceException("A row changed after it was read", failure);
                }
                // Round the whole transaction, as a deferred constraint quotes its row at the commit.
                throw new RejectDescriber(step.rejects().sensitive(), true).withoutSecrets(failure);
            }
        });
    }

    @Override
    public Screen<I, O> screen() {
        return screen;
    }

    @Override
    public Listeners<I, O> listeners() {
        return listeners;
    }

    @Override
    public List<Total> totals() {
        return step.totals();
    }

    @Override
    public @Nullable String streamState() {
        if (streams.isEmpty()) {
            return null;
        }
        streams.forEach(stream -> stream.update(streamState));
        return Contexts.encode(streamState);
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
