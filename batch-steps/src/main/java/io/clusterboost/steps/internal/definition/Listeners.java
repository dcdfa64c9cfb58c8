package io.clusterboost.steps.internal.definition;

import io.clusterboost.readers.BadRow;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.listener.ChunkListener;
import org.springframework.batch.core.listener.ItemProcessListener;
import org.springframework.batch.core.listener.ItemReadListener;
import org.springframework.batch.core.listener.ItemWriteListener;
import org.springframework.batch.core.listener.SkipListener;
import org.springframework.batch.core.listener.StepListener;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.dao.DataAccessException;

/** The listeners that run on a worker, inside the chunk's transaction. Immutable. */
public final class Listeners<I, O> {

    private final List<ItemReadListener<I>> reading;
    private final List<ItemProcessListener<I, O>> processing;
    private final List<ItemWriteListener<O>> writing;
    private final List<ChunkListener<I, O>> chunks;
    private final List<SkipListener<I, O>> skipping;
    private final boolean perItem;

    public Listeners(List<StepListener> all) {
        this.reading = only(all, ItemReadListener.class);
        this.processing = only(all, ItemProcessListener.class);
        this.writing = only(all, ItemWriteListener.class);
        this.chunks = only(all, ChunkListener.class);
        this.skipping = only(all, SkipListener.class);
        this.perItem = !reading.isEmpty() || !processing.isEmpty();
    }

    public static boolean runsOnWorkers(StepListener listener) {
        return Stream.of(
                        ItemReadListener.class,
                        ItemProcessListener.class,
                        ItemWriteListener.class,
                        ChunkListener.class,
                        SkipListener.class)
                .anyMatch(type -> type.isInstance(listener));
    }

    @SuppressWarnings("unchecked") // As in a stock step, a listener's item types are the user's word.
    private static <L> List<L> only(List<StepListener> all, Class<?> type) {
        return (List<L>) all.stream().filter(type::isInstance).toList();
    }

    public @Nullable O process(I item, ItemProcessor<? super I, ? extends O> processor) throws Exception {
        if (!perItem) {
            return processor.process(item);
        }
        beforeProcess(item);
        O output;
        try {
            output = processor.process(item);
        } catch (Exception failure) {
            processFailed(item, failure);
            throw failure;
        }
        afterProcess(item, output);
        return output;
    }

    public void beforeProcess(I item) {
        reading.forEach(ItemReadListener::beforeRead);
        reading.forEach(listener -> listener.afterRead(item));
        processing.forEach(listener -> listener.beforeProcess(item));
    }

    public void afterProcess(I item, @Nullable O output) {
        processing.forEach(listener -> listener.afterProcess(item, output));
    }

    public void processFailed(I item, Exception failure) {
        tellOf(failure, processing, listener -> listener.onProcessError(item, failure));
    }

    public void write(Chunk<O> items, ItemWriter<O> writer) throws Exception {
        writing.forEach(listener -> listener.beforeWrite(items));
        try {
            writer.write(items);
        } catch (Exception failure) {
            tellOf(failure, writing, listener -> listener.onWriteError(failure, items));
            throw failure;
        }
        writing.forEach(listener -> listener.afterWrite(items));
    }

    public boolean hearOfWrites() {
        return !writing.isEmpty();
    }

    /** After a failed statement PostgreSQL refuses a listener's SQL too, which must not hide the failure itself. */
    private static <L> void tellOf(Exception failure, List<L> listeners, Consumer<L> call) {
        for (L listener : listeners) {
            try {
                call.accept(listener);
            } catch (DataAccessException alsoRefused) {
                if (!alsoRefused.equals(failure)) {
                    failure.addSuppressed(alsoRefused);
                }
            }
        }
    }

    public void beforeChunk(List<I> items) {
        chunks.forEach(listener -> listener.beforeChunk(
                new Chunk<>(items.stream().filter(Objects::nonNull).toList())));
    }

    public void afterChunk(List<O> outputs) {
        chunks.forEach(listener -> listener.afterChunk(new Chunk<>(outputs)));
    }

    public void chunkFailed(Exception failure, List<O> outputs) {
        tellOf(failure, chunks, listener -> listener.onChunkError(failure, new Chunk<>(outputs)));
    }

    public void rejectedInRead(BadRow row) {
        reading.forEach(listener -> listener.onReadError(row.toException()));
        skipping.forEach(listener -> listener.onSkipInRead(row.toException()));
    }

    public void rejectedInProcess(I item, Exception failure) {
        skipping.forEach(listener -> listener.onSkipInProcess(item, failure));
    }

    public void rejectedInWrite(O item, Exception failure) {
        skipping.forEach(listener -> listener.onSkipInWrite(item, failure));
    }
}
