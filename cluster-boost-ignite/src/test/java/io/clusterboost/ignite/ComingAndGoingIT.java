package io.clusterboost.ignite;

import static io.clusterboost.ignite.TestNode.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.ProbeApplication.AllNumbers;
import io.clusterboost.ignite.ProbeApplication.Numbers;
import io.clusterboost.ignite.internal.forming.IgniteNode;
import io.clusterboost.ignite.internal.forming.IgniteSupervisor;
import io.clusterboost.ignite.internal.members.ClusterEvents;
import io.clusterboost.ignite.internal.members.Membership;
import io.clusterboost.ignite.internal.members.NodeDirectory;
import io.clusterboost.ignite.internal.members.Readiness;
import io.clusterboost.ignite.internal.members.Topology;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Nodes that start and stop in good order. */
@ExtendWith(OutputCaptureExtension.class)
class ComingAndGoingIT {

    record WhoAmI(Cluster cluster) implements ClusterTask<String, String> {
        @Override
        public String run(String unused) {
            return cluster.getLocalNode();
        }
    }

    record CountShare(Numbers numbers) implements ClusterTask<String, Integer> {
        @Override
        public Integer run(String unused) {
            return numbers.getAllLocal().size();
        }
    }

    /** Holds up its node's shutdown, at a point where Ignite still runs. */
    record SlowToClose(Numbers numbers, CompletableFuture<Boolean> reached, CompletableFuture<Boolean> released)
            implements DisposableBean {
        @Override
        public void destroy() {
            reached.complete(true);
            released.join();
        }
    }

    /** The start-up of a running node over again, with no greeting sent and no time to wait. */
    record Newcomer(Topology topology, Membership membership, Readiness readiness) {
        static Newcomer on(TestNode node, int expected) {
            NodeDirectory directory = node.bean(NodeDirectory.class);
            Topology real = node.bean(Topology.class);
            Topology topology = new Topology(directory, node.bean(ClusterEvents.class), real.calls(), greeting -> {});
            Membership membership = new Membership("waiting", directory, topology, node.bean(IgniteNode.class));
            Readiness readiness = new Readiness(membership, topology, directory, expected, Duration.ZERO);
            topology.attach(real.view().ignite());
            membership.markLocalStarted();
            return new Newcomer(topology, membership, readiness);
        }
    }

    private final Executor threads = work -> new Thread(work).start();

    @Test
    void twoOfThreeNodesThatStopAtOnceLeaveEveryEntryBehind(CapturedOutput output) {
        Map<Integer, String> entries =
                IntStream.range(0, 5000).boxed().collect(Collectors.toMap(key -> key, key -> "v"));
        try (ThreeNodes nodes = ThreeNodes.start(TestNode.with(Numbers.class, AllNumbers.class))) {
            nodes.c().bean(Numbers.class).putAll(entries);

            Stream.of(nodes.a(), nodes.b())
                    .map(node -> CompletableFuture.runAsync(node::close, threads))
                    .toList()
                    .forEach(CompletableFuture::join);

            assertThat(nodes.c().bean(AllNumbers.class).networkGetAll()).isEqualTo(entries);
            assertThat(nodes.c().events(DataLostEvent.class)).isEmpty();
        }
        assertThat(output).doesNotContain("(wrn)");
    }

    @Test
    void nodesThatLeaveInTurnBeforeTheyHaveAnsweredTheGreetingHaveStillCome() throws InterruptedException {
        try (ThreeNodes nodes = ThreeNodes.start(TestNode.with())) {
            Newcomer newcomer = Newcomer.on(nodes.c(), 3);

            newcomer.topology().setLeaving(nodes.a().id(), true);
            newcomer.topology().setLeaving(nodes.b().id(), true);
            newcomer.readiness().gather();

            assertThat(newcomer.readiness().isReady()).isTrue();
            assertThat(newcomer.membership().startedNodes())
                    .containsExactly(newcomer.membership().localNode());
        }
    }

    @Test
    void aNodeThatTakesThePlaceOfAnotherIsNotOneMore() {
        Hosts hosts = Hosts.forNodes(3);
        try (TestNode waiting = TestNode.start(TestNode.with(), hosts.node(0));
                TestNode first = TestNode.start(TestNode.with(), hosts.node(1))) {
            TestNode.awaitOneCluster(waiting, first);
            Newcomer newcomer = Newcomer.on(waiting, 3);
            newcomer.topology().setLeaving(first.id(), true);

            try (TestNode successor = TestNode.start(TestNode.with(), hosts.node(2))) {
                await().atMost(PATIENCE)
                        .until(() -> newcomer.topology().view().members().containsKey(successor.id()));
                newcomer.topology().setLeaving(successor.id(), false);

                assertThatThrownBy(newcomer.readiness()::gather).hasMessageContaining("2 of 3 expected nodes");
            }
        }
    }

    @Test
    void aNodeThatIsShuttingDownGetsNoCallsAndIsNotFirst() {
        Hosts hosts = Hosts.forNodes(2);
        CompletableFuture<Boolean> reached = new CompletableFuture<>();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        var beans = TestNode.with(Numbers.class, WhoAmI.class, CountShare.class);
        TestNode leaver = TestNode.start(
                beans.andThen(context -> {
                    context.registerBean(
                            "slow",
                            SlowToClose.class,
                            () -> new SlowToClose(context.getBean(Numbers.class), reached, released),
                            slow -> slow.setDependsOn("igniteHolder"));
                }),
                hosts.node(0));
        try (TestNode stayer = TestNode.start(beans, hosts.node(1))) {
            TestNode.awaitOneCluster(leaver, stayer);
            Numbers numbers = stayer.bean(Numbers.class);
            numbers.putAll(IntStream.range(0, 300).boxed().collect(Collectors.toMap(key -> key, key -> "v")));
            ClusterGroup itself = ClusterGroup.of(leaver.id());
            int itsKey = IntStream.range(0, 128)
                    .filter(key -> numbers.getClusterGroup(Set.of(key)).equals(itself))
                    .findFirst()
                    .orElseThrow();
            CompletableFuture<?> closed = CompletableFuture.runAsync(leaver::close, threads);
            CompletableFuture<String> onOwner;
            try {
                reached.join();
                onOwner = CompletableFuture.supplyAsync(() -> numbers.runOnOwner(itsKey, WhoAmI.class, ""), threads);

                assertThat(stayer.cluster().runBean(WhoAmI.class, "")).containsExactly(stayer.id());
                assertThat(stayer.cluster().runBean(CountShare.class, "")).containsExactly(300);
                assertThat(Chain.of(stayer.cluster()).map(CountShare.class, "").run())
                        .extracting(ChainResult::result)
                        .containsExactly(300);
                assertThat(stayer.cluster().isFirstNode()).isTrue();
                await().atMost(PATIENCE)
                        .until(() -> !stayer.events(NodeLeftEvent.class).isEmpty());
            } finally {
                released.complete(true);
            }
            closed.join();

            assertThat(onOwner.join()).isEqualTo(stayer.id());
            assertThat(stayer.events(NodeLeftEvent.class)).hasSize(1);
        }
    }

    @Test
    void aNodeWhoseIgniteIsSlowToStartStillFindsTheEntries() {
        Hosts hosts = Hosts.forNodes(2);
        var beans = TestNode.with(Numbers.class);
        IgniteConfigurationCustomizer slowStart = configuration -> await().pollDelay(IgniteSupervisor.JOIN_PATIENCE)
                .atMost(PATIENCE)
                .until(() -> true);
        try (TestNode holder = TestNode.start(beans, hosts.node(0))) {
            holder.bean(Numbers.class).put(1, "v");

            try (TestNode slow = TestNode.start(
                    beans.andThen(
                            context -> context.registerBean(IgniteConfigurationCustomizer.class, () -> slowStart)),
                    hosts.node(1, "cluster.expected-nodes=1"))) {
                assertThat(slow.bean(Numbers.class).size()).isOne();
                assertThat(slow.events(ClusterRejoinedEvent.class)).isEmpty();
            }
        }
    }

    @Test
    void readinessWaitsForASlowContextAndComesOnceToARestartedNodeToo() {
        Hosts hosts = Hosts.forNodes(2);
        CompletableFuture<Cluster> waiting = new CompletableFuture<>();
        CompletableFuture<Boolean> beansBuilt = new CompletableFuture<>();
        CompletableFuture<IgniteHolder> slowIgnite = new CompletableFuture<>();
        CompletableFuture<TestNode> quick = CompletableFuture.supplyAsync(
                () -> TestNode.start(
                        context -> context.registerBean(
                                SmartInitializingSingleton.class,
                                () -> () -> waiting.complete(context.getBean(Cluster.class))),
                        hosts.node(0, "cluster.expected-nodes=2")),
                threads);
        CompletableFuture<TestNode> slow = CompletableFuture.supplyAsync(
                () -> TestNode.start(
                        context -> context.registerBean(SmartInitializingSingleton.class, () -> () -> {
                            slowIgnite.complete(context.getBean(IgniteHolder.class));
                            beansBuilt.join();
                        }),
                        hosts.node(1)),
                threads);

        await().atMost(PATIENCE)
                .until(() -> slowIgnite.join().get().cluster().nodes().size() == 2
                        && waiting.join().getNodes().size() == 1);
        assertThat(waiting.join().isActivated())
                .as("while the other has joined Ignite, but not started")
                .isFalse();
        beansBuilt.complete(true);

        try (TestNode first = quick.join()) {
            slow.join().close();
            try (TestNode restarted = TestNode.start(TestNode.with(), hosts.node(1))) {
                assertThat(Stream.of(first, slow.join(), restarted))
                        .allSatisfy(node ->
                                assertThat(node.events(ClusterReadyEvent.class)).hasSize(1));
            }
        }
    }
}
