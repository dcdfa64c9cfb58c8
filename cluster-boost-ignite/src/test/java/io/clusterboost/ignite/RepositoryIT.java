package io.clusterboost.ignite;

import static io.clusterboost.ignite.TestNode.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.internal.store.RepositoryStore;
import io.clusterboost.jdbc.internal.threads.Loop;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.cache.expiry.TouchedExpiryPolicy;
import javax.cache.processor.MutableEntry;
import org.apache.ignite.cache.CacheEntryProcessor;
import org.apache.ignite.cache.CacheRebalanceMode;
import org.apache.ignite.cache.CacheWriteSynchronizationMode;
import org.apache.ignite.cache.PartitionLossPolicy;
import org.apache.ignite.configuration.CacheConfiguration;
import org.apache.ignite.internal.processors.cache.CacheInvokeEntry;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Repository;

class RepositoryIT {

    record OrderId(String shop, long number) {}

    record Order(BigDecimal total, List<String> items) {}

    @Repository
    static class Orders extends CommonRepository<OrderId, Order> {}

    @Component
    static class AllOrders extends CommonDataAccessor<OrderId, Order> {
        AllOrders(CommonRepository<OrderId, Order> orders) {
            super(orders);
        }
    }

    abstract static class ByNumber<V> extends CommonRepository<Integer, V> {}

    static class Counts extends ByNumber<Long> {}

    static class AllCounts extends CommonDataAccessor<Integer, Long> {
        AllCounts(CommonRepository<Integer, Long> counts) {
            super(counts);
        }
    }

    static class Configured extends CommonRepository<String, String> {
        @Override
        protected CacheConfiguration<String, String> createCacheConfiguration() {
            return new CacheConfiguration<>("own");
        }
    }

    static class Sessions extends CommonRepository<Integer, String> {
        @Override
        protected CacheConfiguration<Integer, String> createCacheConfiguration() {
            return super.createCacheConfiguration()
                    .setExpiryPolicyFactory(
                            TouchedExpiryPolicy.factoryOf(new javax.cache.expiry.Duration(TimeUnit.HOURS, 1)));
        }
    }

    record ReadLocally(Counts counts) implements ClusterTask<Integer, Long> {
        @Override
        public Long run(Integer key) {
            return counts.getLocal(key);
        }
    }

    static class Proxying implements BeanPostProcessor {
        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            if (!(bean instanceof CommonRepository || bean instanceof CommonDataAccessor)) {
                return bean;
            }
            ProxyFactory factory = new ProxyFactory(bean);
            factory.setProxyTargetClass(true);
            return factory.getProxy();
        }
    }

    @AutoClose
    private static ThreeNodes nodes;

    private final Counts counts = nodes.a().bean(Counts.class);
    private final AllCounts allCounts = nodes.b().bean(AllCounts.class);

    @BeforeAll
    static void startNodes() {
        nodes = ThreeNodes.start(TestNode.with(
                Proxying.class,
                Orders.class,
                AllOrders.class,
                Counts.class,
                AllCounts.class,
                ReadLocally.class,
                Configured.class,
                Sessions.class));
    }

    @BeforeEach
    void empty() {
        counts.clear();
    }

    @Test
    void twoProxiedRepositoriesKeepTheirOwnEntries() {
        Orders orders = nodes.a().bean(Orders.class);
        AllOrders allOrders = nodes.c().bean(AllOrders.class);
        Order order = new Order(new BigDecimal("9.50"), List.of("tea"));

        orders.put(new OrderId("north", 1), order);
        counts.put(1, 7L);

        assertThat(List.of(orders, allOrders)).allMatch(AopUtils::isCglibProxy);
        assertThat(allOrders.networkGet(new OrderId("north", 1))).isEqualTo(order);
        assertThat(allOrders.networkGet(new OrderId("south", 1))).isNull();
        assertThat(allOrders.networkGetAll()).isEqualTo(Map.of(new OrderId("north", 1), order));
        assertThat(allCounts.networkGet(Set.of(1, 2))).isEqualTo(Map.of(1, 7L));
    }

    @Test
    void localSharesAddUpToTheWhole() {
        Map<Integer, Long> entries =
                IntStream.range(0, 9000).boxed().collect(Collectors.toMap(key -> key, key -> (long) key));
        counts.putAll(entries);

        List<Map<Integer, Long>> shares =
                nodes.all().map(node -> node.bean(Counts.class).getAllLocal()).toList();

        assertThat(shares).noneMatch(Map::isEmpty);
        assertThat(RepositoryStore.toMap(shares.stream().flatMap(share -> share.entrySet().stream())))
                .isEqualTo(entries);
        assertThat(counts.getLocal(entries.keySet())).isEqualTo(shares.get(0));
        assertThat(counts.getClusterGroup(shares.get(1).keySet()))
                .isEqualTo(ClusterGroup.of(nodes.b().id()));
        assertThat(counts.getClusterGroup().getNodes()).hasSize(3);
        assertThat(allCounts.find(count -> count < 3)).containsOnlyKeys(0, 1, 2);
        assertThat(allCounts.stream().limit(5)).hasSize(5);
    }

    @Test
    void sizeAndContainsKeyFollowAPlainMap() {
        Random random = new Random(1);
        Map<Integer, Long> model = new HashMap<>();
        for (long step = 0; step < 150; step++) {
            Counts any = nodes.all().toList().get(random.nextInt(3)).bean(Counts.class);
            int key = random.nextInt(20);
            if (step == 75) {
                any.clear();
                model.clear();
            } else if (random.nextInt(3) == 0) {
                any.remove(key);
                model.remove(key);
            } else {
                assertThat(any.putIfAbsent(key, step)).isEqualTo(model.putIfAbsent(key, step));
            }
            assertThat(counts.size()).isEqualTo(model.size());
            assertThat(counts.containsKey(key)).isEqualTo(model.containsKey(key));
        }
    }

    @Test
    void aLocalReadProlongsATouchExpiry() {
        Sessions sessions = nodes.a().bean(Sessions.class);
        ClusterGroup local = ClusterGroup.of(nodes.a().id());
        int key = IntStream.range(0, 128)
                .filter(each -> sessions.getClusterGroup(Set.of(each)).equals(local))
                .findFirst()
                .orElseThrow();
        sessions.put(key, "open", Duration.ofMinutes(1));

        assertThat(sessions.getLocal(key)).isEqualTo("open");

        long left =
                nodes.a().ignite().<Integer, byte[]>cache(sessions.getName()).invoke(key, new TimeLeft());
        assertThat(Duration.ofMillis(left)).isGreaterThan(Duration.ofMinutes(30));
    }

    static class TimeLeft implements CacheEntryProcessor<Integer, byte[], Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public Long process(MutableEntry<Integer, byte[]> entry, Object... unused) {
            return ((CacheInvokeEntry<?, ?>) entry).entry().rawExpireTime() - System.currentTimeMillis();
        }
    }

    @Test
    void updatesFromAllNodesAreAtomic() {
        nodes.all()
                .map(node -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 50)
                                .forEach(
                                        i -> node.bean(Counts.class).update(1, count -> count == null ? 1 : count + 1)),
                        Executors.newSingleThreadExecutor(Loop.daemons("updater"))))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(allCounts.networkGet(1)).isEqualTo(150);
        assertThat(counts.update(1, count -> null)).isNull();
        assertThat(allCounts.networkGetAll()).isEmpty();
    }

    @Test
    void anEntryExpiresUnlessItIsPutAgain() {
        // Many keys, so that most are put again in time however slow the first calls are.
        Duration brief = Duration.ofMillis(300);
        Map<Integer, Long> kept = new HashMap<>();
        for (int key = 0; key < 40; key++) {
            counts.put(key, 1L, brief);
            if (key % 2 == 0) {
                counts.put(key, 2L);
            } else {
                counts.putAll(Map.of(key, 2L));
            }
            kept.put(key, 2L);
        }
        counts.put(-1, 1L, brief);

        await().atMost(PATIENCE).until(() -> allCounts.networkGet(-1) == null);
        // A scan can show an entry for a moment after a read by key has found it expired.
        await().atMost(PATIENCE).until(allCounts::networkGetAll, all -> !all.containsKey(-1));
        assertThat(allCounts.networkGetAll()).isEqualTo(kept);
    }

    @Test
    void aBeanRunsWhereItsKeyIs() {
        for (int key = 0; key < 10; key++) {
            counts.put(key, key * 2L);
            assertThat(counts.runOnOwner(key, ReadLocally.class, key)).isEqualTo(key * 2L);
        }
    }

    @Test
    void aPredicateThatThrowsFailsTheSearch() {
        counts.put(1, 0L);
        assertThatThrownBy(() -> allCounts.find(count -> 1 / count > 0)).hasStackTraceContaining("by zero");
    }

    @Test
    @SuppressWarnings("unchecked")
    void aConfigurationMadeFromNothingIsAsSafeAsTheDefault() {
        CacheConfiguration<?, ?> used = nodes.a().ignite().cache("own").getConfiguration(CacheConfiguration.class);

        assertThat(used.getBackups()).isOne();
        assertThat(used.getWriteSynchronizationMode()).isEqualTo(CacheWriteSynchronizationMode.FULL_SYNC);
        assertThat(used.getPartitionLossPolicy()).isEqualTo(PartitionLossPolicy.READ_WRITE_SAFE);
        assertThat(used.getRebalanceMode()).isEqualTo(CacheRebalanceMode.SYNC);
    }

    @Test
    void nullsAreRefused() {
        assertThatThrownBy(() -> counts.put(1, null)).hasMessageContaining("null values");
        assertThatThrownBy(() -> counts.remove(null)).hasMessageContaining("null keys");
    }

    @Test
    void noThreadOfIgnitesKeepsTheJvmAlive() {
        counts.putAll(Map.of(1, 1L, 2, 2L));
        counts.acceptLoss();

        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !thread.isDaemon())
                .extracting(Thread::getName)
                .noneMatch(name -> name.contains("cluster-"));
    }
}
