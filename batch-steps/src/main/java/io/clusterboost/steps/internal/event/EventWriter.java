package io.clusterboost.steps.internal.event;

import io.clusterboost.steps.internal.partition.Partition;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Stores the events of each chunk, for one hold on one partition. A rollback ends the hold. Not thread-safe. */
public final class EventWriter {

    /** Events that have no order are numbered within their partition, so that no chunk waits for another. */
    private static final int BITS_FOR_EVENTS = 40;

    private final Sending sending;
    private final EventStore store;
    private long lastOwnNumber;

    public EventWriter(Sending sending, EventStore store, Partition partition) {
        this.sending = sending;
        this.store = store;
        this.lastOwnNumber = ((long) partition.number() << BITS_FOR_EVENTS)
                + partition.checkpoint().tally().written();
    }

    /** Stores the items at the indexes that were written, in the thread's transaction. */
    public void add(List<?> items, IntPredicate written, IntFunction<String> key) {
        List<Map.Entry<String, byte[]>> events = IntStream.range(0, items.size())
                .filter(written)
                .mapToObj(at -> Map.entry(key.apply(at), sending.format().encode(items.get(at))))
                .toList();
        if (!events.isEmpty()) {
            store.add(sending.orderKey() == null ? lastOwnNumber : store.takeNumbers(events.size()), events);
            lastOwnNumber += events.size();
        }
    }
}
