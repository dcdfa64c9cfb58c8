package io.clusterboost.ignite;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A map that is spread over the nodes: the local reads see this node's share, all else reaches the cluster. Thread-safe. */
public interface ClusterRepository<K, V> {

    /** The cache's name. */
    String getName();

    /** Null unless this node is the key's primary owner and has a value for it. */
    @Nullable
    V getLocal(K key);

    Map<K, V> getLocal(Set<K> keys);

    /** This node's primary entries, so that the nodes' shares add up to the whole. */
    Map<K, V> getAllLocal();

    /** The same as {@link #getAllLocal}, without holding them all in memory. */
    Stream<Map.Entry<K, V>> streamLocal();

    /** Returns when the owner and its backup have the value. */
    void put(K key, V value);

    /** The entry vanishes after this time, unless it is put again. */
    void put(K key, V value, Duration timeToLive);

    /** Writes the value atomically unless the key has one. Returns that one, or null if this value was written. */
    @Nullable
    V putIfAbsent(K key, V value);

    /** Not atomic: after a failure, some of the entries may have been written. */
    void putAll(Map<K, V> entries);

    void remove(K key);

    void removeAll(Set<K> keys);

    /** Removes the entries of all nodes. Not atomic: what is written meanwhile may stay. */
    void clear();

    /** The number of entries on all nodes together. */
    long size();

    /** Whether any node has an entry for the key. */
    boolean containsKey(K key);

    /**
     * Replaces the value atomically, and returns the new one. The function runs on this node, and runs again if another
     * writer came first. Null stands for no entry, both ways.
     */
    @Nullable
    V update(K key, UnaryOperator<@Nullable V> change);

    /** The nodes that have the cache. */
    ClusterGroup getClusterGroup();

    /** The primary owners of the keys. */
    ClusterGroup getClusterGroup(Set<K> keys);

    /** Runs the bean on the key's primary owner, where {@link #getLocal} finds the entry. */
    <A extends @Nullable Object, R extends @Nullable Object> R runOnOwner(
            K key, Class<? extends ClusterTask<A, R>> bean, A argument);

    /** Ends the {@link DataLostException}s on all nodes: the lost entries count as absent from now on. */
    void acceptLoss();
}
