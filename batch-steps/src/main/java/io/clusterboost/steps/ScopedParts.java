package io.clusterboost.steps;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Range;
import io.clusterboost.writers.DatabaseWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.repository.ExecutionContextSerializer;
import org.springframework.batch.core.repository.dao.DefaultExecutionContextSerializer;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemStream;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.support.CompositeItemStream;

/** The parts of one partition, in a step scope that lasts from {@link #open} to {@link #close} on one thread. */
final class ScopedParts<I, O> implements Parts<I, O> {

    /** The key of the partition's number in the step's execution context, as step-scoped beans see it. */
    private static final String PARTITION_KEY = "clusterboost.partition";

    private static final ExecutionContextSerializer SERIALIZER = new DefaultExecutionContextSerializer();

    private final BoundStep<I, O> step;
    private final String settings;
    private final @Nullable ItemProcessor<? super I, ? extends O> processor;
    private final ItemWriter<? super O> writer;
    private final List<ItemStream> streams = new ArrayList<>();
    private final ExecutionContext streamState;
    private final Screen<I, O> screen;

    private ScopedParts(BoundStep<I, O> step, String settings, String runId, Partition partition) {
        this.step = step;
        this.settings = settings;
        this.processor = step.processor() == null ? null : Scopes.targetOf(step.processor());
        this.writer = Scopes.targetOf(step.writer());
        this.streamState = decode(partition.checkpoint().streamState());
        this.screen = rejects().screens() ? rejectingScreen(runId, partition) : new StrictScreen<>(this);
    }

    private Screen<I, O> rejectingScreen(String runId, Partition partition) {
        // A savepoint does not undo what a stream has done to its own state.
        Sieve<O> sieve = new Sieve<>(
                this, rejects(), keepsState(writer) ? null : step.target().savepoints());
        return new RejectingScreen<>(
                this, rejects(), new RejectStore(step.target().sql(), runId), partition, sieve);
    }

    private RejectPolicy rejects() {
        return step.definition().rejects();
    }

    static <I, O> ScopedParts<I, O> open(
            BoundStep<I, O> step, String settings, StepExecution execution, Partition partition) {
        StepExecution own = Scopes.privateCopy(execution, execution.getJobExecution());
        own.getExecutionContext().putInt(PARTITION_KEY, partition.number());
        StepSynchronizationManager.register(own);
        ScopedParts<I, O> parts = null;
        try {
            parts = new ScopedParts<>(
                    step, settings, new RunContext(execution).runId().orElseThrow(), partition);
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
        return rejects().screens()
                ? step.source().openKeepingBadRows(settings, range)
                : step.source().open(settings, range);
    }

    @Override
    public Optional<String> split(Range range, long keepAtLeast, long keepAtMost) {
        return step.divisible() ? step.source().split(settings, range, keepAtLeast, keepAtMost) : Optional.empty();
    }

    @Override
    @SuppressWarnings("unchecked") // With no processor the two types are one.
    public @Nullable O process(I item) throws Exception {
        return processor == null ? (O) item : processor.process(item);
    }

    @Override
    public void write(List<O> items) throws Exception {
        writer.write(new Chunk<>(items));
    }

    @Override
    public boolean writesItemsAsGiven() {
        return writer instanceof DatabaseWriter<?>;
    }

    @Override
    public Partition observe(Supplier<Partition> transaction) {
        return step.watch().observe(() -> {
            try {
                return transaction.get();
            } catch (RuntimeException failure) {
                // Round the whole transaction, as a deferred constraint quotes its row at the commit.
                throw new Evidence(rejects().sensitive()).withoutSecrets(failure);
            }
        });
    }

    @Override
    public Screen<I, O> screen() {
        return screen;
    }

    @Override
    public @Nullable String streamState() {
        if (streams.isEmpty()) {
            return null;
        }
        streams.forEach(stream -> stream.update(streamState));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            SERIALIZER.serialize(new HashMap<>(streamState.toMap()), bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        try {
            new CompositeItemStream(streams).close();
        } finally {
            StepSynchronizationManager.release();
        }
    }

    private static ExecutionContext decode(@Nullable String text) {
        try {
            return text == null
                    ? new ExecutionContext()
                    : new ExecutionContext(
                            SERIALIZER.deserialize(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8))));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
