package io.clusterboost.readers.internal.stock;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.Range;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemStreamException;

/**
 * Brings a stock step's reader the batches of several ranges: those of one range in order, the ranges mixed. It relies
 * on a batch staying valid after the next, which those of this package do.
 */
final class ReadAhead<T> implements AutoCloseable {

    /** A batch of the range with this index, or why there is none. */
    record Delivery<T>(
            int range, @Nullable Page<T> batch, @Nullable Throwable failure) {}

    private final BlockingQueue<Delivery<T>> queue;
    private final ExecutorService threads;
    private volatile boolean closed;

    ReadAhead(
            Map<Integer, Range> ranges,
            int threadCount,
            Function<Range, Cursor<T>> open,
            Function<Cursor<T>, Page<T>> next) {
        this.queue = new ArrayBlockingQueue<>(threadCount);
        this.threads = Executors.newFixedThreadPool(threadCount, Loop.daemons("cluster-boost-reader"));
        ranges.forEach((index, range) -> threads.execute(() -> pump(index, range, open, next)));
    }

    Delivery<T> take() {
        try {
            return queue.take();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new ItemStreamException("Interrupted while waiting for a page", interrupted);
        }
    }

    private void pump(int index, Range range, Function<Range, Cursor<T>> open, Function<Cursor<T>, Page<T>> next) {
        try (Cursor<T> cursor = open.apply(range)) {
            for (boolean more = true; more && !closed; ) {
                Page<T> batch = next.apply(cursor);
                more = !batch.last();
                deliver(new Delivery<>(index, batch, null));
            }
        } catch (Throwable failure) {
            // Also a checked exception, which Kotlin throws undeclared. The step would wait for ever.
            deliver(new Delivery<>(index, null, failure));
        }
    }

    private void deliver(Delivery<T> delivery) {
        try {
            boolean taken = false;
            while (!closed && !taken) {
                taken = queue.offer(delivery, 50, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Lets each thread finish its page. An interrupt would close an embedded database's file. */
    @Override
    public void close() {
        closed = true;
        queue.clear();
        threads.shutdown();
        try {
            threads.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
