package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.store.RepositoryStore;
import io.clusterboost.ignite.internal.store.RepositoryStores;
import jakarta.annotation.PostConstruct;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.ignite.cache.CacheRebalanceMode;
import org.apache.ignite.cache.CacheWriteSynchronizationMode;
import org.apache.ignite.cache.PartitionLossPolicy;
import org.apache.ignite.cache.affinity.rendezvous.RendezvousAffinityFunction;
import org.apache.ignite.configuration.CacheConfiguration;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanNameAware;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.util.Assert;

/** A bean of a subclass is a cache in the nodes' memory, named after the bean. Keys and values are never null. */
@SuppressWarnings("NullAway.Init") // Spring sets the fields, so that a subclass needs no constructor.
public abstract class CommonRepository<K, V> implements ClusterRepository<K, V>, BeanNameAware {

    /** Enough for a few dozen nodes. Every join and every scan costs time per partition. */
    private static final int PARTITIONS = 128;

    private String beanName;
    private RepositoryStores stores;
    private RepositoryStore<K, V> store;
    private @Nullable CacheConfiguration<K, V> offered;

    /**
     * Override it to change the name, the backups or the expiry. Ignite sees keys and values only in encoded form, so
     * its indexes and cache stores do not apply. In a configuration that does not come from this method, what is left at
     * Ignite's default gets the repository's.
     */
    protected CacheConfiguration<K, V> createCacheConfiguration() {
        CacheConfiguration<K, V> configuration = withOurDefaults(new CacheConfiguration<>());
        offered = configuration;
        return configuration;
    }

    @Override
    public void setBeanName(String name) {
        beanName = name;
    }

    @Autowired
    final void setClusterStores(RepositoryStores stores) {
        this.stores = stores;
    }

    @PostConstruct
    @SuppressWarnings("ReferenceEquality") // Only identity tells a setting that was chosen from Ignite's default.
    final void openClusterStore() {
        CacheConfiguration<K, V> given = createCacheConfiguration();
        store = stores.open(beanName, getClass(), given == offered ? given : withOurDefaults(given));
    }

    /** Ignite's own defaults lose acknowledged writes, and read a loss as empty. */
    private CacheConfiguration<K, V> withOurDefaults(CacheConfiguration<K, V> given) {
        return given.setName(Objects.requireNonNullElse(given.getName(), beanName))
                .setBackups(Math.max(1, given.getBackups()))
                .setWriteSynchronizationMode(Objects.requireNonNullElse(
                        given.getWriteSynchronizationMode(), CacheWriteSynchronizationMode.FULL_SYNC))
                .setPartitionLossPolicy(
                        given.getPartitionLossPolicy() == CacheConfiguration.DFLT_PARTITION_LOSS_POLICY
                                ? PartitionLossPolicy.READ_WRITE_SAFE
                                : given.getPartitionLossPolicy())
                // A node is ready only once it has its share, so a rolling restart never outruns the backups.
                .setRebalanceMode(
                        given.getRebalanceMode() == CacheConfiguration.DFLT_REBALANCE_MODE
                                ? CacheRebalanceMode.SYNC
                                : given.getRebalanceMode())
                .setAffinity(Objects.requireNonNullElseGet(
                        given.getAffinity(), () -> new RendezvousAffinityFunction(false, PARTITIONS)));
    }

    @Override
    public String getName() {
        return store.cache().name();
    }

    @Override
    public @Nullable V getLocal(K key) {
        return store.getLocal(key);
    }

    @Override
    public Map<K, V> getLocal(Set<K> keys) {
        Map<K, V> found = new HashMap<>();
        keys.forEach(key -> Optional.ofNullable(store.getLocal(key)).ifPresent(value -> found.put(key, value)));
        return found;
    }

    @Override
    public Map<K, V> getAllLocal() {
        return RepositoryStore.toMap(streamLocal());
    }

    @Override
    public Stream<Map.Entry<K, V>> streamLocal() {
        return store.scanLocal();
    }

    @Override
    public void put(K key, V value) {
        store.put(key, value, null);
    }

    @Override
    public void put(K key, V value, Duration timeToLive) {
        Assert.isTrue(timeToLive.toMillis() > 0, "The time to live must be at least a millisecond");
        store.put(key, value, timeToLive);
    }

    @Override
    public @Nullable V putIfAbsent(K key, V value) {
        return store.putIfAbsent(key, value);
    }

    @Override
    public void putAll(Map<K, V> entries) {
        store.putAll(entries);
    }

    @Override
    public void remove(K key) {
        store.removeAll(Collections.singleton(key));
    }

    @Override
    public void removeAll(Set<K> keys) {
        store.removeAll(keys);
    }

    @Override
    public void clear() {
        store.clear();
    }

    @Override
    public long size() {
        return store.size();
    }

    @Override
    public boolean containsKey(K key) {
        return store.containsKey(key);
    }

    @Override
    public @Nullable V update(K key, UnaryOperator<@Nullable V> change) {
        return store.update(key, change);
    }

    @Override
    public ClusterGroup getClusterGroup() {
        return store.holders();
    }

    @Override
    public ClusterGroup getClusterGroup(Set<K> keys) {
        return store.owners(keys);
    }

    @Override
    public <A extends @Nullable Object, R extends @Nullable Object> R runOnOwner(
            K key, Class<? extends ClusterTask<A, R>> bean, A argument) {
        return stores.cluster()
                .runBean(store.owners(Collections.singleton(key)), bean, argument)
                .get(0);
    }

    @Override
    public void acceptLoss() {
        store.cache().acceptLoss();
    }
}
