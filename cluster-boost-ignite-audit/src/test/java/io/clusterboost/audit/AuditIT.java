package io.clusterboost.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.Chain;
import io.clusterboost.ignite.ChainStep;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterAutoConfiguration;
import io.clusterboost.ignite.ClusterFuture;
import io.clusterboost.ignite.ClusterGroup;
import io.clusterboost.ignite.ClusterJob;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.IgniteHolder;
import io.clusterboost.ignite.NodeLeftException;
import io.clusterboost.ignite.Trackable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.aop.MethodBeforeAdvice;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.Assert;

class AuditIT {

    record Order(String getTrackingId, String command) implements Trackable {}

    static class Worker implements ClusterTask<Order, String> {
        final Semaphore waiting = new Semaphore(0);
        final Semaphore released = new Semaphore(0);

        @Override
        public String run(Order order) {
            switch (order.command()) {
                case "fail" -> throw new IllegalStateException("outer", new IOException("inner"));
                case "error" -> throw new StackOverflowError();
                case "wait" -> {
                    waiting.release();
                    released.acquireUninterruptibly();
                }
                default -> {}
            }
            return order.command();
        }
    }

    static class Length implements ClusterTask<String, Integer> {
        @Override
        public Integer run(String text) {
            return text.length();
        }
    }

    static class Unsendable implements ClusterTask<String, Runnable> {
        @Override
        public Runnable run(String text) {
            return () -> {};
        }
    }

    /** Can be written, but not read. */
    record Unreadable(AtomicBoolean readable) implements ClusterJob<String> {
        Unreadable {
            Assert.state(readable.getAndSet(false), "as asked");
        }

        @Override
        public String run() {
            return "read";
        }
    }

    /** Makes the records' store refuse writes while it is told to. */
    static class FailingStore implements BeanPostProcessor {
        final AtomicBoolean failing = new AtomicBoolean();
        final AtomicInteger refusals = new AtomicInteger();

        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            if (!(bean instanceof AuditItemRepository)) {
                return bean;
            }
            ProxyFactory factory = new ProxyFactory(bean);
            factory.setProxyTargetClass(true);
            factory.addAdvice((MethodBeforeAdvice) (method, arguments, target) -> {
                if (failing.get() && method.getName().equals("putAll")) {
                    throw new IllegalStateException("Refusal " + refusals.incrementAndGet());
                }
            });
            return factory.getProxy();
        }
    }

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int MAX_RECORDS = 400;
    private static final List<Integer> PORTS = List.of(freePort(), freePort(), freePort());

    @AutoClose
    private static AnnotationConfigApplicationContext first;

    @AutoClose
    private static AnnotationConfigApplicationContext second;

    private final Cluster cluster = first.getBean(Cluster.class);
    private final AuditService audit = second.getBean(AuditService.class);
    private final String id = UUID.randomUUID().toString();

    @BeforeAll
    static void startTwoNodes() {
        first = start(0);
        second = start(1);
        await().atMost(PATIENCE)
                .until(() -> first.getBean(Cluster.class).getNodes().size() == 2);
    }

    @Test
    void oneIdSpansManyCallsInTheirOrder() {
        cluster.runBean(Worker.class, new Order(id, "go"));
        cluster.track(id).runBean(Length.class, "abc");

        List<AuditItem> items = audit.getItems(id);

        assertThat(items)
                .<Class<?>>extracting(item -> item.getTaskInfo().getBeanClass())
                .containsExactly(Worker.class, Worker.class, Length.class, Length.class);
        assertThat(items.subList(0, 2))
                .extracting(AuditItem::getNodeId)
                .containsExactlyInAnyOrderElementsOf(cluster.getClusterGroup().nodes());
        assertThat(items).allSatisfy(item -> {
            assertThat(item.getTaskInfo().getStatus()).isEqualTo(AuditStatus.SUCCEEDED);
            assertThat(item.getTaskInfo().getEnd())
                    .isAfterOrEqualTo(item.getTaskInfo().getStart());
        });
    }

    @Test
    void theCallerGetsAGeneratedId() {
        AuditService auditService = audit;
        String trackingId = cluster.runBean(Length.class, "abc").getTrackingId();
        List<AuditItem> items = auditService.getItems(trackingId);

        assertThat(items).hasSize(2);
        assertThat(audit.getItems("unknown")).isEmpty();
    }

    @Test
    void aGeneratedIdFindsTheRecordsOfALargeGroupAndOfLaterCalls() {
        ClusterGroup group =
                ClusterGroup.of(IntStream.range(0, 12).mapToObj(n -> "gone" + n).toArray(String[]::new));
        ClusterFuture<Integer> call = cluster.runBeanAsync(group, Length.class, "abc");
        assertThatThrownBy(call::results).hasCauseInstanceOf(NodeLeftException.class);
        cluster.track(call.getTrackingId()).runBean(Length.class, "abc");

        assertThat(audit.getItems(call.getTrackingId())).hasSize(14);
    }

    @Test
    void aChainIsRecordedStepByStepEvenWithoutAnId() {
        ChainStep<?, Integer> chain = Chain.of(cluster)
                .map(Worker.class, new Order(null, "go"))
                .filter(result -> result.getNodeId().equals(cluster.getLocalNode()))
                .map(Length.class);
        chain.run();

        assertThat(audit.getItems(chain.getTrackingId()))
                .<Class<?>>extracting(item -> item.getTaskInfo().getBeanClass())
                .containsExactly(Worker.class, Worker.class, Length.class);
    }

    @Test
    void aChainTakesTheIdOfItsArgumentUnlessItWasGivenOne() {
        ChainStep<?, Integer> chain =
                Chain.of(cluster).map(Worker.class, new Order(id, "go")).map(Length.class);
        chain.run();
        Chain.of(cluster).track(id + "+").map(Worker.class, new Order(id, "go")).run();

        assertThat(chain.getTrackingId()).isEqualTo(id);
        assertThat(audit.getItems(id)).hasSize(4);
        assertThat(audit.getItems(id + "+")).hasSize(2);
    }

    @Test
    void anArgumentThatCannotBeReadAndAResultThatCannotBeSentAreFailures() {
        assertThatThrownBy(() -> cluster.track(id).run(new Unreadable(new AtomicBoolean(true))))
                .hasMessageContaining("cannot be read");
        assertThatThrownBy(() -> cluster.track(id).runBean(Unsendable.class, "abc"))
                .hasMessageContaining("cannot be sent");

        assertThat(audit.getItems(id))
                .allMatch(item -> item.taskInfo().status() == AuditStatus.FAILED)
                .<Class<?>>extracting(item -> item.taskInfo().getBeanClass())
                .containsExactly(Unreadable.class, Unreadable.class, Unsendable.class, Unsendable.class);
    }

    @Test
    void aFailingStoreChangesNoOutcomeAndCatchesUp() {
        FailingStore store = first.getBean(FailingStore.class);
        store.failing.set(true);
        try {
            assertThat(cluster.track(id).runBean(Length.class, "abc")).containsExactly(3, 3);
            assertThatThrownBy(() -> cluster.runBean(Worker.class, new Order(id, "fail")))
                    .hasRootCauseMessage("inner");
            assertThat(audit.getItems(id)).hasSize(2);
            assertThat(store.refusals).hasPositiveValue();
        } finally {
            store.failing.set(false);
        }
        assertThat(audit.getItems(id)).hasSize(4);
    }

    @Test
    void aRunWhoseEndWasLostInACutDoesNotStayRunning() {
        cluster.track(id).runBean(Length.class, "abc");
        AuditItem ended = audit.getItems(id).get(0);

        // What the surviving half has, when the end was written on the other side.
        AuditTaskInfo begun = new AuditTaskInfo(
                "Length", AuditStatus.RUNNING, ended.taskInfo().start(), null, null);
        first.getBean(AuditItemRepository.class)
                .put(
                        ended.id(),
                        new AuditItem(
                                ended.id(),
                                ended.trackingId(),
                                ended.nodeId(),
                                ended.nodeName(),
                                ended.order(),
                                begun));

        assertThat(audit.getItems(id))
                .extracting(item -> item.taskInfo().status())
                .containsExactly(AuditStatus.NODE_LEFT, AuditStatus.SUCCEEDED);
    }

    @Test
    void aFailureKeepsItsTypeAndTraceEvenWithoutAMessage() {
        assertThatThrownBy(() -> cluster.runBean(Worker.class, new Order(id, "fail")))
                .hasMessageContaining("outer");
        assertThatThrownBy(() -> cluster.runBean(Worker.class, new Order(id, "error")))
                .hasCauseInstanceOf(StackOverflowError.class);

        List<AuditTaskInfo> runs =
                audit.getItems(id).stream().map(AuditItem::taskInfo).toList();

        assertThat(runs).hasSize(4).allMatch(run -> run.status() == AuditStatus.FAILED);
        assertThat(runs.get(0).getMessage()).isEqualTo("outer");
        assertThat(runs.get(0).getDetailedMessage()).isEqualTo("java.io.IOException: inner");
        assertThat(runs.get(3).error().type()).isEqualTo("java.lang.StackOverflowError");
        assertThat(runs.get(3).error().stackTrace()).contains("Worker.run");
    }

    @Test
    void showsWorkThatIsRunningAndThenThatItsNodeLeft() {
        ClusterFuture<String> call;
        try (AnnotationConfigApplicationContext third = start(2)) {
            await().atMost(PATIENCE)
                    .until(() -> cluster.getNodes().size() == 3
                            && second.getBean(Cluster.class).getNodes().size() == 3);
            cluster.track(id).runBean(Length.class, "abc");
            call = cluster.runBeanAsync(
                    ClusterGroup.of(third.getBean(Cluster.class).getLocalNode()), Worker.class, new Order(id, "wait"));
            await().atMost(PATIENCE).until(third.getBean(Worker.class).waiting::tryAcquire);
            assertThat(audit.getItems(id))
                    .last()
                    .extracting(item -> item.taskInfo().status())
                    .isEqualTo(AuditStatus.RUNNING);
        }
        assertThatThrownBy(call::results).hasCauseInstanceOf(NodeLeftException.class);

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(audit.getItems(id))
                        .extracting(item -> item.taskInfo().status())
                        .containsExactly(
                                AuditStatus.SUCCEEDED,
                                AuditStatus.SUCCEEDED,
                                AuditStatus.SUCCEEDED,
                                AuditStatus.NODE_LEFT));
        await().atMost(PATIENCE).until(() -> cluster.getNodes().size() == 2);
    }

    @Test
    void theCallerRecordsANodeThatNeverAnswered() {
        assertThatThrownBy(() -> cluster.runBean(ClusterGroup.of("gone"), Worker.class, new Order(id, "go")))
                .hasCauseInstanceOf(NodeLeftException.class);

        assertThat(audit.getItems(id))
                .extracting(AuditItem::nodeId, item -> item.taskInfo().status())
                .containsExactly(tuple("gone", AuditStatus.NODE_LEFT));
    }

    @Test
    void aChainKeepsItsCallersIdAndNamesTheStepThatWasNeverAnswered() {
        assertThatThrownBy(
                        Chain.of(cluster.track(id)).on(ClusterGroup.of("gone")).map(Length.class, "abc")::run)
                .hasCauseInstanceOf(NodeLeftException.class);

        assertThat(audit.getItems(id))
                .extracting(item -> item.taskInfo().beanName())
                .containsExactly(Length.class.getName());
    }

    @Test
    void theOldestRecordsMakeRoomAndTakeTheirIndexEntriesWithThem() {
        cluster.track(id).runBean(Length.class, "oldest");
        Worker worker = first.getBean(Worker.class);
        ClusterFuture<String> slow =
                cluster.runBeanAsync(ClusterGroup.of(cluster.getLocalNode()), Worker.class, new Order(null, "wait"));
        await().atMost(PATIENCE).until(worker.waiting::tryAcquire);
        String newest = "";
        for (int i = 0; i < MAX_RECORDS; i++) {
            newest = cluster.runBean(Length.class, "abc").getTrackingId();
        }

        assertThat(audit.getItems(newest)).hasSize(2);
        await().atMost(PATIENCE).untilAsserted(() -> {
            assertThat(first.getBean(AuditItemAccessor.class).stream().count())
                    .isBetween(MAX_RECORDS / 3L, (long) MAX_RECORDS);
            assertThat(first.getBean(IgniteHolder.class)
                            .get()
                            .cache("clusterAuditIndex")
                            .get(id))
                    .isNull();
        });
        assertThat(audit.getItems(slow.getTrackingId()))
                .as("work that still runs")
                .hasSize(1);
        worker.released.release();
    }

    @Test
    void recordsExpireAfterSevenDays() {
        assertThat(first.getBean(AuditItemRepository.class)
                        .configuration()
                        .getExpiryPolicyFactory()
                        .create()
                        .getExpiryForCreation())
                .isEqualTo(new javax.cache.expiry.Duration(TimeUnit.DAYS, 7));
    }

    private static AnnotationConfigApplicationContext start(int node) {
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.getEnvironment()
                .getPropertySources()
                .addFirst(new MapPropertySource(
                        "test",
                        Map.of(
                                "cluster.hosts",
                                PORTS.stream().map(port -> "localhost:" + port).collect(Collectors.joining(",")),
                                "cluster.port",
                                PORTS.get(node),
                                "cluster.expected-nodes",
                                node + 1,
                                "cluster.audit.max-records",
                                MAX_RECORDS)));
        context.register(
                Worker.class,
                Length.class,
                Unsendable.class,
                FailingStore.class,
                ClusterAutoConfiguration.class,
                ClusterAuditAutoConfiguration.class);
        context.refresh();
        return context;
    }

    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
