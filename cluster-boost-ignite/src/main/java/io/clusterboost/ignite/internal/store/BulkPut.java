package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.RepositoryFullException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.lang.IgniteFuture;

/** Writes many entries in batches that each go to one partition, with several batches under way at once. */
final class BulkPut implements AutoCloseable {

    private static final int BATCH_ENTRIES = 1000;
    private static final int BATCH_BYTES = 256 * 1024;
    private static final int BATCHES_UNDER_WAY = 8;
    private static final int BYTES_UNDER_WAY = 2 * BATCHES_UNDER_WAY * BATCH_BYTES;

    private static final class Batch {
        final Map<Object, byte[]> entries = new LinkedHashMap<>();
        int bytes;
        long cost;
    }

    private record Sent(IgniteFuture<?> answer, int bytes, long cost) {}

    private final CacheHandle handle;
    private final IgniteCache<Object, byte[]> cache;
    private final boolean byPartition;
    private final boolean needsRoom;
    private final Map<Integer, Batch> open = new HashMap<>();
    private final Deque<Sent> underWay = new ArrayDeque<>();
    private long claimed;

    private BulkPut(CacheHandle handle, IgniteCache<Object, byte[]> cache, boolean byPartition, boolean needsRoom) {
        this.handle = handle;
        this.cache = cache;
        this.byPartition = byPartition;
        this.needsRoom = needsRoom;
    }

    static BulkPut of(CacheHandle handle, int entries) {
        // A few entries are better off in one batch than in a message for each partition.
        return new BulkPut(handle, handle.forPuts(), entries > BATCH_ENTRIES * BATCHES_UNDER_WAY, true);
    }

    /** For entries that never expire, and that the cluster has had room for before. */
    static BulkPut ofRestored(CacheHandle handle) {
        return new BulkPut(handle, handle.expiringAfter(null), false, false);
    }

    void add(Object key, byte[] value) {
        Integer lane = byPartition ? handle.affinity().partition(key) : 0;
        Batch batch = open.computeIfAbsent(lane, unused -> new Batch());
        batch.entries.put(key, value);
        batch.bytes += value.length;
        batch.cost += needsRoom ? MemoryBudget.costOf(key, value) : 0;
        if (batch.entries.size() == BATCH_ENTRIES || batch.bytes >= BATCH_BYTES) {
            open.remove(lane);
            send(batch);
        }
    }

    /** Returns once all entries are acknowledged. */
    void finish() {
        open.values().forEach(this::send);
        while (!underWay.isEmpty()) {
            awaitOldest();
        }
    }

    @Override
    public void close() {
        handle.room().release(claimed);
    }

    private void send(Batch batch) {
        while (underWay.size() == BATCHES_UNDER_WAY
                || underWay.stream().mapToLong(Sent::bytes).sum() > BYTES_UNDER_WAY) {
            awaitOldest();
        }
        if (needsRoom) {
            claim(batch.cost);
        }
        underWay.add(new Sent(cache.putAllAsync(batch.entries), batch.bytes, batch.cost));
    }

    /** No batch may land after the caller has been refused. */
    private void claim(long cost) {
        try {
            handle.room().claim(handle, cost);
            claimed += cost;
        } catch (RepositoryFullException full) {
            underWay.forEach(sent -> handle.await(sent.answer()));
            throw full;
        }
    }

    private void awaitOldest() {
        Sent oldest = underWay.remove();
        handle.await(oldest.answer());
        handle.room().release(oldest.cost());
        claimed -= oldest.cost();
    }
}
