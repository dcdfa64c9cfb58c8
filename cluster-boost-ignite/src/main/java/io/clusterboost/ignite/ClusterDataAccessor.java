package io.clusterboost.ignite;

import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a repository's entries from whichever nodes hold them. Thread-safe. */
@SuppressWarnings("overloads") // A lambda picks the serializable overload, being the more specific one.
public interface ClusterDataAccessor<K, V> {

    /** Makes a lambda fit to be sent. What it captures is sent with it. */
    @FunctionalInterface
    interface SentPredicate<V> extends Predicate<V>, Serializable {}

    @Nullable
    V networkGet(K key);

    Map<K, V> networkGet(Set<K> keys);

    Map<K, V> networkGetAll();

    /** Every entry once, fetched piece by piece as the stream is read. It is not a snapshot. */
    Stream<Map.Entry<K, V>> stream();

    /** Sends the test to the nodes, which try it on every entry. */
    Map<K, V> find(Predicate<V> test);

    default Map<K, V> find(SentPredicate<V> test) {
        return find((Predicate<V>) test);
    }

    void put(K key, V value);

    void putAll(Map<K, V> entries);
}
