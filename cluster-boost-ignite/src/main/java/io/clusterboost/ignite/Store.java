package io.clusterboost.ignite;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.expiry.ModifiedExpiryPolicy;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.cache.CachePeekMode;
import org.apache.ignite.cache.query.ScanQuery;
import org.apache.ignite.cluster.ClusterTopologyException;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** A repository's operations: it encodes keys and values, and hands them to the cache. */
record Store<K, V>(NodeCache cache, KeyCodec<K> keys, Codec values) {

    static <K, V> Map<K, V> toMap(Stream<Map.Entry<K, V>> entries) {
        return entries.collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Nullable
    V getLocal(K key) {
        Object encoded = keys.encode(key);
        return decode(cache.repeatable(current -> {
            cache.requireIntact(current, current.affinity().partition(encoded));
            return current.cache().localPeek(encoded, CachePeekMode.PRIMARY);
        }));
    }

    @Nullable
    V get(K key) {
        Object encoded = keys.encode(key);
        return decode(cache.repeatable(current -> current.cache().get(encoded)));
    }

    Map<K, V> getAll(Set<K> wanted) {
        Set<Object> encoded = encode(wanted);
        return toMap(cache.repeatable(current -> current.cache().getAll(encoded)).entrySet().stream()
                .map(entry -> entry(entry.getKey(), entry.getValue())));
    }

    void put(K key, V value, @Nullable Duration timeToLive) {
        Object encodedKey = keys.encode(key);
        byte[] encodedValue = encode(value);
        cache.repeatable(current -> {
            IgniteCache<Object, byte[]> target = timeToLive == null
                    ? current.forPuts()
                    : current.cache()
                            .withExpiryPolicy(new ModifiedExpiryPolicy(
                                    new javax.cache.expiry.Duration(TimeUnit.MILLISECONDS, timeToLive.toMillis())));
            target.put(encodedKey, encodedValue);
            return target;
        });
    }

    void putAll(Map<K, V> entries) {
        cache.repeatable(current -> BulkPut.write(current, entries, keys::encode, this::encode));
    }

    void removeAll(Set<K> unwanted) {
        Set<Object> encoded = encode(unwanted);
        cache.repeatable(current -> {
            current.cache().removeAll(encoded);
            return encoded;
        });
    }

    @Nullable
    V update(K key, UnaryOperator<@Nullable V> change) {
        Object encoded = keys.encode(key);
        while (true) {
            byte[] before = cache.repeatable(current -> current.cache().get(encoded));
            V value = change.apply(decode(before));
            byte[] after = value == null ? null : before == null ? encode(value) : values.encodeChange(before, value);
            // A swap that was repeated after its reply was lost would fail, and the change would be applied twice.
            if (cache.once(current -> swap(current.cache().withNoRetries(), encoded, before, after))) {
                return value;
            }
        }
    }

    ClusterGroup owners(Set<K> wanted) {
        Set<Object> encoded = encode(wanted);
        return cache.repeatable(current ->
                Member.groupOf(current.affinity().mapKeysToNodes(encoded).keySet()));
    }

    Stream<Map.Entry<K, V>> scanLocal() {
        int[] partitions = cache.repeatable(current -> {
            IntStream.range(0, current.affinity().partitions()).forEach(each -> cache.requireIntact(current, each));
            return current.affinity()
                    .primaryPartitions(current.ignite().cluster().localNode());
        });
        return scan(IntStream.of(partitions), null);
    }

    Stream<Map.Entry<K, V>> scan(@Nullable Predicate<V> test) {
        int partitions = cache.repeatable(current -> current.affinity().partitions());
        return scan(IntStream.range(0, partitions), test == null ? null : values.encode(test));
    }

    /** One partition at a time: Ignite's scan of a whole cache passes over a node that leaves, without an error. */
    private Stream<Map.Entry<K, V>> scan(IntStream partitions, byte @Nullable [] test) {
        return partitions
                .boxed()
                .flatMap(partition -> cache.repeatable(current -> read(current, partition, test)).stream())
                .map(entry -> entry(entry.getKey(), entry.getValue()));
    }

    private List<javax.cache.Cache.Entry<Object, byte[]>> read(
            NodeCache.Handle current, int partition, byte @Nullable [] test) {
        long version = current.topologyVersion();
        cache.requireIntact(current, partition);
        List<javax.cache.Cache.Entry<Object, byte[]>> entries = current.cache()
                .query(new ScanQuery<>(partition, test == null ? null : new ValueFilter(test)))
                .getAll();
        if (current.topologyVersion() != version) {
            throw new ClusterTopologyException("The nodes changed while a partition was read");
        }
        return entries;
    }

    private static boolean swap(
            IgniteCache<Object, byte[]> target, Object key, byte @Nullable [] before, byte @Nullable [] after) {
        if (before == null) {
            return after == null || target.putIfAbsent(key, after);
        }
        return after == null ? target.remove(key, before) : target.replace(key, before, after);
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
