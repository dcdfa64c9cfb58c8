package io.clusterboost.ignite;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.lang.IgniteFuture;

/** Writes many entries in batches that each go to one partition, with several batches under way at once. */
final class BulkPut {

    private static final int BATCH_ENTRIES = 1000;
    private static final int BATCH_BYTES = 256 * 1024;
    private static final int BATCHES_UNDER_WAY = 8;

    private static final class Batch {
        final Map<Object, byte[]> entries = new LinkedHashMap<>();
        int bytes;
    }

    private final IgniteCache<Object, byte[]> cache;
    private final Deque<IgniteFuture<?>> underWay = new ArrayDeque<>();

    private BulkPut(IgniteCache<Object, byte[]> cache) {
        this.cache = cache;
    }

    /** Returns the number of entries, once all are acknowledged. */
    static <K, V> int write(
            NodeCache.Handle target, Map<K, V> entries, Function<K, Object> keys, Function<V, byte[]> values) {
        BulkPut put = new BulkPut(target.forPuts());
        // A few entries are better off in one batch than in a message for each partition.
        boolean byPartition = entries.size() > BATCH_ENTRIES * BATCHES_UNDER_WAY;
        Map<Integer, Batch> open = new HashMap<>();
        entries.forEach((key, value) -> {
            Object encodedKey = keys.apply(key);
            byte[] encodedValue = values.apply(value);
            Integer lane = byPartition ? target.affinity().partition(encodedKey) : 0;
            Batch batch = open.computeIfAbsent(lane, unused -> new Batch());
            batch.entries.put(encodedKey, encodedValue);
            batch.bytes += encodedValue.length;
            if (batch.entries.size() == BATCH_ENTRIES || batch.bytes >= BATCH_BYTES) {
                open.remove(lane);
                put.send(batch);
            }
        });
        open.values().forEach(put::send);
        put.underWay.forEach(IgniteFuture::get);
        return entries.size();
    }

    private void send(Batch batch) {
        if (underWay.size() == BATCHES_UNDER_WAY) {
            underWay.remove().get();
        }
        underWay.add(cache.putAllAsync(batch.entries));
    }
}
