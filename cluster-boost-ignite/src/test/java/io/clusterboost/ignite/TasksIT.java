package io.clusterboost.ignite;

import static io.clusterboost.ignite.TestNode.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.internal.tasks.TaskRunner;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.util.Assert;

class TasksIT {

    record WhoAmI(Cluster cluster) implements ClusterJob<String> {
        @Override
        public String run() {
            return cluster.getLocalNode();
        }
    }

    static class Counter implements Runnable {
        final AtomicInteger runs = new AtomicInteger();

        @Override
        public void run() {
            runs.incrementAndGet();
        }
    }

    record FailOn(Cluster cluster) implements ClusterTask<String, String> {
        @Override
        public String run(String node) {
            if (node.equals(cluster.getLocalNode())) {
                throw new IllegalStateException("as asked", new SQLException("deep", "23505"));
            }
            return "fine";
        }
    }

    record Relay(Cluster cluster) implements ClusterTask<Integer, Integer> {
        @Override
        public Integer run(Integer hops) {
            return hops == 0
                    ? 1
                    : cluster.runBean(Relay.class, hops - 1).stream()
                            .mapToInt(Integer::intValue)
                            .sum();
        }
    }

    static class Unsendable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        @SuppressWarnings("serial")
        final Runnable lambda = () -> {};
    }

    static class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        @SuppressWarnings("serial")
        final ClusterNode detail = new ClusterNode("not", "serializable");
    }

    /** Stands in for a tracer: it sends a header, and notes which ones arrive. */
    record Tracer(Queue<String> received) implements ObservationHandler<Observation.Context> {
        @Override
        @SuppressWarnings("unchecked")
        public void onStart(Observation.Context context) {
            if (context instanceof SenderContext<?> untyped) {
                SenderContext<Object> sender = (SenderContext<Object>) untyped;
                sender.getSetter().set(sender.getCarrier(), "traceparent", "trace-1");
            } else if (context instanceof ReceiverContext<?> untyped) {
                ReceiverContext<Object> receiver = (ReceiverContext<Object>) untyped;
                received.add(context.getName() + " " + receiver.getGetter().get(receiver.getCarrier(), "traceparent"));
            }
        }

        @Override
        public boolean supportsContext(Observation.Context context) {
            return true;
        }
    }

    static class BrokenListener implements TaskListener {
        @Override
        public Ending started(TaskRun run) {
            return failure -> Assert.state(!run.taskName().equals(FailOn.class.getName()), "The listener is broken");
        }

        @Override
        public void unanswered(List<TaskRun> runs) {}
    }

    private static final Queue<String> TRACED = new ConcurrentLinkedQueue<>();

    @AutoClose
    private static ThreeNodes nodes;

    private final Cluster cluster = nodes.a().cluster();
    private final ClusterGroup onlyB = ClusterGroup.of(nodes.b().id());

    @BeforeAll
    static void startNodes() {
        nodes = ThreeNodes.start(TestNode.with(
                        WhoAmI.class, Counter.class, FailOn.class, Relay.class, Blocker.class, BrokenListener.class)
                .andThen(context -> {
                    ObservationRegistry registry = ObservationRegistry.create();
                    registry.observationConfig().observationHandler(new Tracer(TRACED));
                    MeterRegistry meters = new SimpleMeterRegistry();
                    registry.observationConfig()
                            .observationHandler(DefaultMeterObservationHandler.builder(meters)
                                    .build());
                    context.registerBean(MeterRegistry.class, () -> meters);
                    context.registerBean(ObservationRegistry.class, () -> registry);
                    context.registerBean(
                            IgniteConfigurationCustomizer.class,
                            () -> configuration -> configuration.setPublicThreadPoolSize(2));
                }));
    }

    @Test
    void aBeanRunsOnceOnEveryNodeOrOnAGroup() {
        assertThat(cluster.runBean(WhoAmI.class))
                .containsExactly(nodes.a().id(), nodes.b().id(), nodes.c().id());
        assertThat(cluster.runBean(onlyB, WhoAmI.class).byNode())
                .isEqualTo(Map.of(nodes.b().id(), nodes.b().id()));
        assertThat(cluster.runBean(ClusterGroup.of(), WhoAmI.class)).isEmpty();
        cluster.executeBean(Counter.class);
        cluster.executeBeanAsync(onlyB, Counter.class).join();
        assertThat(nodes.all().map(node -> node.bean(Counter.class).runs.get())).containsExactly(1, 2, 1);
    }

    @Test
    void aLambdaIsSentWithWhatItCaptures() {
        LocalDate day = LocalDate.of(2024, 2, 29);
        assertThat(cluster.run(() -> day.plusDays(1))).hasSize(3).containsOnly(LocalDate.of(2024, 3, 1));
        assertThat(cluster.run(() -> null)).hasSize(3).containsOnlyNulls();
        Runnable plain = () -> {};
        assertThatThrownBy(() -> cluster.execute(plain))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("cannot be sent");
    }

    @Test
    void aFailureNamesItsNodeAndKeepsItsCauseAndTheOtherResults() {
        ClusterTaskException failure = catchThrowableOfType(
                ClusterTaskException.class,
                () -> cluster.runBean(FailOn.class, nodes.b().id()));

        assertThat(failure).hasMessageContainingAll("FailOn", "on node node1", "as asked");
        assertThat(failure.getCause().getStackTrace()[0].getClassName()).isEqualTo(FailOn.class.getName());
        assertThat(((SQLException) failure.getCause().getCause()).getSQLState()).isEqualTo("23505");
        assertThat(failure.getFailures()).containsOnlyKeys(nodes.b().id());
        assertThat(failure.getResults())
                .isEqualTo(Map.of(nodes.a().id(), "fine", nodes.c().id(), "fine"));
    }

    @Test
    void anExceptionThatCannotTravelArrivesAsText() {
        assertThatThrownBy(() -> cluster.execute(onlyB, () -> {
                    throw new Unsendable();
                }))
                .hasMessageContaining("Unsendable");
    }

    @Test
    void anExceptionKeepsAFieldThatIsNotSerializable() {
        assertThatThrownBy(() -> cluster.execute(onlyB, () -> {
                    throw new Refusal();
                }))
                .cause()
                .isInstanceOfSatisfying(
                        Refusal.class,
                        refusal -> assertThat(refusal.detail.name()).isEqualTo("serializable"));
    }

    @Test
    void aMissingBeanOrNodeIsAFailure() {
        assertThatThrownBy(() -> cluster.executeBean(onlyB, Thread.class))
                .hasCauseInstanceOf(NoSuchBeanDefinitionException.class);
        assertThatThrownBy(() -> cluster.runBean(ClusterGroup.of("gone"), WhoAmI.class))
                .hasCauseInstanceOf(NodeLeftException.class);
    }

    @Test
    void cancellingInterruptsEveryNode() {
        ClusterFuture<String> call = cluster.runBeanAsync(Blocker.class, "x");
        nodes.all().forEach(node -> node.bean(Blocker.class).awaitStart());
        call.cancel(true);
        nodes.all().forEach(node -> node.bean(Blocker.class).awaitInterrupt());
        assertThat(call).isCancelled();
    }

    @Test
    void aTimeoutFailsTheCallAndLeavesNoTaskBehind() {
        assertThatThrownBy(() -> cluster.withTimeout(Duration.ofMillis(200)).execute(() -> {
                    try {
                        Thread.sleep(600_000);
                    } catch (InterruptedException expected) {
                        Thread.currentThread().interrupt();
                    }
                }))
                .isInstanceOf(ClusterTaskException.class)
                .hasCauseInstanceOf(TimeoutException.class);
        await().atMost(PATIENCE)
                .until(() ->
                        nodes.all().allMatch(node -> node.bean(TaskRunner.class).runningTasks() == 0));
    }

    @Test
    void tasksThatCallTheClusterStarveNothingEvenWithATinyPool() {
        assertThat(nodes.a().ignite().configuration().getPublicThreadPoolSize()).isEqualTo(2);
        assertThat(cluster.withTimeout(PATIENCE).runBean(Relay.class, 3)).containsExactly(27, 27, 27);
    }

    @Test
    @SuppressWarnings("try")
    void logAndTraceContextFollowATask() {
        TRACED.clear();
        try (MDC.MDCCloseable unused = MDC.putCloseable("order", "42")) {
            assertThat(cluster.run(() -> MDC.get("order"))).containsExactly("42", "42", "42");
        }
        assertThat(TRACED).hasSize(3).containsOnly("cluster.task trace-1");
        assertThat(cluster.run(() -> MDC.get("order"))).containsOnlyNulls();
    }

    @Test
    void callsAndTasksAreTimedAndRunningOnesCounted() {
        MeterRegistry meters = nodes.a().bean(MeterRegistry.class);
        nodes.a().bean(MeterBinder.class).bindTo(meters);
        meters.find("cluster.call").meters().forEach(meters::remove);
        meters.find("cluster.task").meters().forEach(meters::remove);

        ClusterFuture<String> call =
                cluster.runBeanAsync(ClusterGroup.of(nodes.a().id()), Blocker.class, "x");
        nodes.a().bean(Blocker.class).awaitStart();
        await().atMost(PATIENCE)
                .until(() -> meters.get("cluster.tasks.running").gauge().value() == 1);
        call.cancel(true);
        nodes.a().bean(Blocker.class).awaitInterrupt();

        await().atMost(PATIENCE).ignoreExceptions().untilAsserted(() -> {
            assertThat(List.of("cluster.call", "cluster.task"))
                    .map(name -> meters.get(name)
                            .tag("bean", Blocker.class.getName())
                            .timer()
                            .count())
                    .containsOnly(1L);
            assertThat(meters.get("cluster.tasks.running").gauge().value()).isZero();
            assertThat(meters.get("cluster.member").gauge().value()).isEqualTo(1);
        });
        assertThat(meters.get("cluster.nodes").gauge().value()).isEqualTo(3);
        assertThat(meters.get("cluster.rejoins").functionCounter().count()).isZero();
    }

    @Test
    void everyNodeWasReadyOnceAndOnlyTheOldestIsFirst() {
        assertThat(nodes.all()).allSatisfy(node -> {
            node.cluster().waitForReady();
            assertThat(node.cluster().isActivated()).isTrue();
            assertThat(node.events(ClusterReadyEvent.class)).hasSize(1);
            await().atMost(PATIENCE)
                    .until(() -> node.events(NodeJoinedEvent.class).size() == 2);
        });
        assertThat(nodes.all().map(node -> node.cluster().isFirstNode())).containsExactly(true, false, false);
        assertThat(nodes.all().map(node -> node.cluster().getNodeOrder())).containsExactly(1L, 2L, 3L);
    }
}
