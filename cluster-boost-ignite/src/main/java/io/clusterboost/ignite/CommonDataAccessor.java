package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.store.RepositoryStore;
import io.clusterboost.ignite.internal.store.RepositoryStores;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;

/** A bean of a subclass reads one repository across the cluster. */
@SuppressWarnings("NullAway.Init") // Spring sets the field.
public abstract class CommonDataAccessor<K, V> implements ClusterDataAccessor<K, V> {

    private final CommonRepository<K, V> repository;
    private RepositoryStores stores;

    protected CommonDataAccessor(CommonRepository<K, V> repository) {
        this.repository = repository;
    }

    @Autowired
    final void setClusterStores(RepositoryStores stores) {
        this.stores = stores;
    }

    @Override
    public @Nullable V networkGet(K key) {
        return store().get(key);
    }

    @Override
    public Map<K, V> networkGet(Set<K> keys) {
        return store().getAll(keys);
    }

    @Override
    public Map<K, V> networkGetAll() {
        return RepositoryStore.toMap(stream());
    }

    @Override
    public Stream<Map.Entry<K, V>> stream() {
        return store().scan(null);
    }

    @Override
    public Map<K, V> find(Predicate<V> test) {
        return RepositoryStore.toMap(
                store().scan(new ValueFilter(store().values().encode(test))));
    }

    @Override
    public void put(K key, V value) {
        repository.put(key, value);
    }

    @Override
    public void putAll(Map<K, V> entries) {
        repository.putAll(entries);
    }

    /** By name, as the repository may be a proxy, whose own fields are empty. */
    private RepositoryStore<K, V> store() {
        return stores.named(repository.getName());
    }
}
