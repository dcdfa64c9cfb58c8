package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.ClusterGroup;
import io.clusterboost.ignite.DataLostException;
import io.clusterboost.ignite.internal.keys.KeyCodec;
import io.clusterboost.ignite.internal.serialization.Codec;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.ignite.cache.CachePeekMode;
import org.apache.ignite.lang.IgniteBiPredicate;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** A repository's operations: it encodes keys and values, and hands them to the cache. */
public record RepositoryStore<K, V>(NodeCache cache, LocalShares shares, KeyCodec<K> keys, Codec values) {

    public static <K, V> Map<K, V> toMap(Stream<Map.Entry<K, V>> entries) {
        return entries.collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public @Nullable V getLocal(K key) {
        Object encoded = keys.encode(key);
        return decode(cache.repeatable(current -> {
            int partition = current.affinity().partition(encoded);
            if (current.lostPartitions().contains(partition)) {
                throw new DataLostException(cache.name(), null);
            }
            if (!shares.local(current).test(partition)) {
                return null;
            }
            // A peek is quicker, but prolongs no expiry, and finds nothing once the partition has moved.
            byte[] peeked = current.expires() ? null : current.cache().localPeek(encoded, CachePeekMode.PRIMARY);
            return peeked != null ? peeked : current.await(current.cache().getAsync(encoded));
        }));
    }

    public @Nullable V get(K key) {
        return decode(fetch(keys.encode(key)));
    }

    public Map<K, V> getAll(Set<K> wanted) {
        Set<Object> encoded = encode(wanted);
        return toMap(
                cache.repeatable(current -> current.await(current.cache().getAllAsync(encoded))).entrySet().stream()
                        .map(entry -> entry(entry.getKey(), entry.getValue())));
    }

    public boolean containsKey(K key) {
        Object encoded = keys.encode(key);
        return cache.repeatable(current -> current.await(current.cache().containsKeyAsync(encoded)));
    }

    public long size() {
        return cache.repeatable(CacheHandle::size);
    }

    public void put(K key, V value, @Nullable Duration timeToLive) {
        Object encodedKey = keys.encode(key);
        byte[] encodedValue = encode(value);
        withRoomFor(
                encodedKey,
                encodedValue,
                () -> cache.repeatable(current -> {
                    var target = timeToLive == null ? current.forPuts() : current.expiringAfter(timeToLive);
                    current.await(target.putAsync(encodedKey, encodedValue));
                    return true;
                }));
    }

    public @Nullable V putIfAbsent(K key, V value) {
        Object encodedKey = keys.encode(key);
        byte[] encodedValue = encode(value);
        while (true) {
            byte[] present = fetch(encodedKey);
            if (present != null || swap(encodedKey, null, encodedValue)) {
                return decode(present);
            }
        }
    }

    public void putAll(Map<K, V> entries) {
        cache.repeatable(current -> {
            try (BulkPut put = BulkPut.of(current, entries.size())) {
                entries.forEach((key, value) -> put.add(keys.encode(key), encode(value)));
                put.finish();
                return entries;
            }
        });
    }

    public void removeAll(Set<K> unwanted) {
        Set<Object> encoded = encode(unwanted);
        cache.repeatable(current -> current.await(current.cache().removeAllAsync(encoded)));
    }

    /** By key, as Ignite's own clear passes over entries that are on their way to another node. */
    public void clear() {
        partitions()
                .forEach(partition -> cache.repeatable(current -> {
                    current.empty(partition);
                    return partition;
                }));
    }

    public @Nullable V update(K key, UnaryOperator<@Nullable V> change) {
        Object encoded = keys.encode(key);
        while (true) {
            byte[] before = fetch(encoded);
            V value = change.apply(decode(before));
            byte[] after = value == null ? null : before == null ? encode(value) : values.encodeChange(before, value);
            if (swap(encoded, before, after)) {
                return value;
            }
        }
    }

    public ClusterGroup holders() {
        return cache.repeatable(shares::holders);
    }

    public ClusterGroup owners(Set<K> wanted) {
        Set<Object> encoded = encode(wanted);
        return cache.repeatable(current -> shares.owners(current, encoded));
    }

    public Stream<Map.Entry<K, V>> scanLocal() {
        int[] partitions = cache.repeatable(current -> {
            current.requireIntact();
            return IntStream.range(0, current.affinity().partitions())
                    .filter(shares.local(current))
                    .toArray();
        });
        return scan(IntStream.of(partitions), null);
    }

    public Stream<Map.Entry<K, V>> scan(@Nullable IgniteBiPredicate<Object, byte[]> test) {
        return scan(partitions(), test);
    }

    private IntStream partitions() {
        return IntStream.range(0, cache.repeatable(current -> current.affinity().partitions()));
    }

    private Stream<Map.Entry<K, V>> scan(IntStream partitions, @Nullable IgniteBiPredicate<Object, byte[]> test) {
        return partitions
                .boxed()
                .flatMap(partition -> cache.repeatable(current -> current.read(partition, test)).stream())
                .map(entry -> entry(entry.getKey(), entry.getValue()));
    }

    private byte @Nullable [] fetch(Object key) {
        return cache.repeatable(current -> current.await(current.cache().getAsync(key)));
    }

    private boolean swap(Object key, byte @Nullable [] before, byte @Nullable [] after) {
        if (after == null) {
            return before == null || cache.once(key, target -> target.removeAsync(key, before));
        }
        return withRoomFor(
                key,
                after,
                () -> cache.once(
                        key,
                        target -> before == null
                                ? target.putIfAbsentAsync(key, after)
                                : target.replaceAsync(key, before, after)));
    }

    private boolean withRoomFor(Object key, byte[] value, BooleanSupplier write) {
        long cost = MemoryBudget.costOf(key, value);
        MemoryBudget room = cache.claim(cost);
        try {
            return write.getAsBoolean();
        } finally {
            room.release(cost);
        }
    }

    private Map.Entry<K, V> entry(Object key, byte[] value) {
        return Map.entry(keys.decode(key), values.<V>decode(value));
    }

    private Set<Object> encode(Set<K> several) {
        return several.stream().map(keys::encode).collect(Collectors.toSet());
    }

    private byte[] encode(V value) {
        Assert.notNull(value, "A repository holds no null values");
        return values.encode(value);
    }

    private @Nullable V decode(byte @Nullable [] value) {
        return value == null ? null : values.<V>decode(value);
    }
}
