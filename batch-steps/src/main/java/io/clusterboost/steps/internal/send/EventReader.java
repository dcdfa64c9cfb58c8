package io.clusterboost.steps.internal.send;

import io.clusterboost.steps.internal.event.EventStore;
import io.clusterboost.steps.internal.event.Sending;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fills a backlog from the table, with no more than memory can hold. Not thread-safe. */
final class EventReader {

    private static final int MOST_EVENTS = 20_000;
    private static final long MOST_BYTES =
            Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32);
    private static final int LARGEST_PAGE = 1000;
    private static final long PAUSE_NANOS = Duration.ofMillis(50).toNanos();

    private final EventStore store;
    private final Sending sending;
    private final Backlog backlog;
    private long last;
    private int page = 4;
    private long quietUntil = System.nanoTime();

    EventReader(EventStore store, Sending sending, Backlog backlog) {
        this.store = store;
        this.sending = sending;
        this.backlog = backlog;
    }

    /** Whether there is room, and the table's end was not reached just now. */
    boolean isDue() {
        return backlog.size() < MOST_EVENTS && backlog.bytes() < MOST_BYTES && System.nanoTime() - quietUntil >= 0;
    }

    /** The next page begins with the table's first event. */
    void rewind() {
        last = 0;
    }

    void readPage() {
        List<EventStore.Stored> events = store.after(last, page);
        int largest = 1;
        for (EventStore.Stored event : events) {
            largest = Math.max(largest, event.content().capacity());
            if (!backlog.holds(event.number())) {
                backlog.add(decoded(event));
            }
            last = event.number();
        }
        if (events.size() < page) {
            quietUntil = System.nanoTime() + PAUSE_NANOS;
            // Without an order, a partition's later chunks get lower numbers than those of the next partition.
            // With one, only a lost commit leaves events behind, so it is enough to look when all others have gone.
            if (sending.orderKey() == null || backlog.size() == 0) {
                rewind();
            }
        } else {
            page = (int) Math.max(1, Math.min(Math.min(LARGEST_PAGE, 4L * page), MOST_BYTES / 4 / largest));
        }
    }

    private Backlog.Event decoded(EventStore.Stored event) {
        byte[] content = event.content().array();
        Object item = sending.format().decode(event.key(), content);
        Function<Object, ? extends @Nullable Object> orderKey = sending.orderKey();
        return new Backlog.Event(
                event.number(),
                event.key(),
                item,
                orderKey == null ? null : comparable(orderKey.apply(item)),
                content.length);
    }

    /** What a user takes for one key must be equal. */
    private static @Nullable Object comparable(@Nullable Object key) {
        if (key instanceof BigDecimal number) {
            return number.stripTrailingZeros();
        }
        return key instanceof byte[] bytes ? ByteBuffer.wrap(bytes.clone()) : key;
    }
}
