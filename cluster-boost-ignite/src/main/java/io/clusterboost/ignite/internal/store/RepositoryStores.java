package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.CommonRepository;
import io.clusterboost.ignite.DataLostEvent;
import io.clusterboost.ignite.DataLostException;
import io.clusterboost.ignite.internal.forming.IgniteNode;
import io.clusterboost.ignite.internal.keys.KeyCodec;
import io.clusterboost.ignite.internal.members.ClusterEvents;
import io.clusterboost.ignite.internal.members.PauseWatch;
import io.clusterboost.ignite.internal.members.UnmetPeers;
import io.clusterboost.ignite.internal.serialization.Codec;
import io.clusterboost.jdbc.SetupException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.apache.ignite.configuration.CacheConfiguration;
import org.apache.ignite.events.EventType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;

/** The repositories of this application. It makes their caches in every run of Ignite, and tells of lost entries. */
public final class RepositoryStores {

    private static final Logger log = LoggerFactory.getLogger(RepositoryStores.class);

    private final ConfigurableListableBeanFactory beans;
    private final IgniteNode node;
    private final PauseWatch pauses;
    private final UnmetPeers unmet;
    private final Supplier<LocalShares> shares;
    private final Cluster cluster;
    private final Codec codec;
    private final ClusterEvents events;
    private final Executor executor;
    private final Map<String, RepositoryStore<?, ?>> byName = new ConcurrentHashMap<>();

    public RepositoryStores(
            ConfigurableListableBeanFactory beans,
            IgniteNode node,
            PauseWatch pauses,
            UnmetPeers unmet,
            Supplier<LocalShares> shares,
            Cluster cluster,
            Codec codec,
            ClusterEvents events,
            Executor executor) {
        this.beans = beans;
        this.node = node;
        this.pauses = pauses;
        this.unmet = unmet;
        this.shares = shares;
        this.cluster = cluster;
        this.codec = codec;
        this.events = events;
        this.executor = executor;
    }

    public Cluster cluster() {
        return cluster;
    }

    public <K, V> RepositoryStore<K, V> open(String beanName, Class<?> type, CacheConfiguration<K, V> configuration) {
        NodeCache cache = new NodeCache(node, pauses, unmet, codec, executor, configuration, this::reportLoss);
        RepositoryStore<K, V> store =
                new RepositoryStore<>(cache, shares.get(), KeyCodec.of(keyType(beanName, type), beanName), codec);
        if (byName.putIfAbsent(cache.name(), store) != null) {
            throw new SetupException(
                    "Two repositories use the cache name '" + cache.name() + "'.",
                    "Give each its own name in createCacheConfiguration().");
        }
        node.onDiscard(cache::keepEntries);
        pauses.onSettle(cache::trustTopology);
        Runnable lookForLoss = () -> executor.execute(cache::lookForLoss);
        node.onStart(ignite -> {
            cache.attach(ignite);
            ignite.events()
                    .localListen(
                            event -> {
                                lookForLoss.run();
                                return true;
                            },
                            EventType.EVT_NODE_LEFT,
                            EventType.EVT_NODE_FAILED);
        });
        return store;
    }

    @SuppressWarnings("unchecked") // The name comes from a repository of these types.
    public <K, V> RepositoryStore<K, V> named(String name) {
        return (RepositoryStore<K, V>) Objects.requireNonNull(byName.get(name), name);
    }

    /** A generic subclass says its types only where its bean is declared. */
    private ResolvableType keyType(String beanName, Class<?> type) {
        ResolvableType key =
                ResolvableType.forClass(type).as(CommonRepository.class).getGeneric(0);
        return key.resolve(Object.class) == Object.class && beans.containsBeanDefinition(beanName)
                ? beans.getMergedBeanDefinition(beanName)
                        .getResolvableType()
                        .as(CommonRepository.class)
                        .getGeneric(0)
                : key;
    }

    private void reportLoss(String name) {
        log.error("{}", new DataLostException(name, null).getMessage());
        events.publish(new DataLostEvent(name));
    }
}
