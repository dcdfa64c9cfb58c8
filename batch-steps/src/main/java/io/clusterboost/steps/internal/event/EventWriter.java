package io.clusterboost.steps.internal.event;

import io.clusterboost.steps.internal.partition.Partition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Stores the events of each chunk, for one hold on one partition. A rollback ends the hold. Not thread-safe. */
public final class EventWriter {

    @FunctionalInterface
    public interface Keys {

        /** The key of the item at this index, whose number no other item of the run has. */
        String of(int index, long number);
    }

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
    public void add(List<?> items, IntPredicate written, Keys keys) {
        long before = lastOwnNumber;
        List<Map.Entry<String, byte[]>> events = new ArrayList<>(items.size());
        for (int at = 0; at < items.size(); at++) {
            if (written.test(at)) {
                events.add(
                        Map.entry(keys.of(at, ++lastOwnNumber), sending.format().encode(items.get(at))));
            }
        }
        if (!events.isEmpty()) {
            store.add(sending.orderKey() == null ? before : store.takeNumbers(events.size()), events);
        }
    }
}
