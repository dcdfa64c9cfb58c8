package io.clusterboost.ignite;

import static io.clusterboost.ignite.TestNode.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.ProbeApplication.Numbers;
import io.clusterboost.ignite.internal.members.PauseWatch;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.IgniteNodeAttributes;
import org.apache.ignite.internal.IgnitionEx;
import org.apache.ignite.internal.processors.affinity.AffinityTopologyVersion;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.test.util.ReflectionTestUtils;

/** After restarts of Ignite, a repository waits for the nodes that may bring newer entries, and for no others. */
class EntriesOverRestartIT {

    private static final int ENTRIES = 1000;

    private final Hosts hosts = Hosts.forNodes(2);

    @AutoClose
    private final TestNode first = TestNode.start(TestNode.with(Numbers.class), hosts.node(0));

    @AutoClose
    private final TestNode second = TestNode.start(TestNode.with(Numbers.class), hosts.node(1));

    private final Numbers numbers = first.bean(Numbers.class);
    private final PauseWatch pauses = first.bean(PauseWatch.class);

    @BeforeEach
    void fill() {
        TestNode.awaitOneCluster(first, second);
        numbers.putAll(IntStream.range(0, ENTRIES).boxed().collect(Collectors.toMap(key -> key, key -> "v")));
        await().atMost(PATIENCE)
                .until(() -> !second.bean(Numbers.class).getAllLocal().isEmpty());
    }

    @Test
    void aPeerThatLeftDuringAnEarlierDoubtIsNotAwaited() {
        beginDoubt();
        second.close();
        awaitExchangeOf(1);
        endDoubt();

        first.crashIgnite();

        assertThat(numbers.size()).isEqualTo(ENTRIES);
    }

    @Test
    void aPeerThatHadOnlyHalfJoinedIsNotAwaited() {
        var suppliers = first.ignite().context().pools().getStripedRebalanceExecutorService();
        IntStream.range(0, first.ignite().configuration().getRebalanceThreadPoolSize())
                .forEach(stripe -> suppliers.execute(() -> new Blocker().run("until interrupted"), stripe));
        long version = first.ignite().cluster().topologyVersion();
        CompletableFuture<Void> restart = CompletableFuture.runAsync(second::crashIgnite);
        await().atMost(PATIENCE).until(() -> first.ignite().cluster().topologyVersion() == version + 2);
        awaitExchangeOf(2);
        assertThat(restart).isNotDone();
        // The hardest order: the first node is back before the half-joined one has dealt with its departure.
        halfJoinedIgnite()
                .context()
                .cache()
                .context()
                .exchange()
                .mergeExchangesTestWaitVersion(new AffinityTopologyVersion(version + 4), null);

        first.crashIgnite();
        restart.join();

        assertAllEntriesComeBack();
    }

    @Test
    void aRestartedPeerStaysAwayFromANodeInDoubt() {
        beginDoubt();

        second.crashIgnite();

        assertThat(second.sees()).containsExactly(second.id());
        endDoubt();
        assertAllEntriesComeBack();
    }

    /** A doubt lasts for a while after the waking, so one in the future lasts until it is moved. */
    private void beginDoubt() {
        ReflectionTestUtils.setField(pauses, "lastWoke", Long.MAX_VALUE);
    }

    private void endDoubt() {
        ReflectionTestUtils.setField(pauses, "lastWoke", 1L);
        await().atMost(PATIENCE).until(() -> !pauses.isInDoubt());
    }

    /** One exchange may cover several events, as when a restarted node joins before its old run has been dropped. */
    private void awaitExchangeOf(int nodes) {
        await().atMost(PATIENCE).until(() -> {
            var exchange = first.ignite().context().cache().context().exchange().lastTopologyFuture();
            return exchange.isDone()
                    && exchange.events().discoveryCache().serverNodes().size() == nodes;
        });
    }

    private IgniteEx halfJoinedIgnite() {
        var node = first.ignite().cluster().forRemotes().node();
        return IgnitionEx.gridx(node.attribute(IgniteNodeAttributes.ATTR_IGNITE_INSTANCE_NAME));
    }

    private void assertAllEntriesComeBack() {
        TestNode.awaitOneCluster(first, second);
        assertThat(await().atMost(PATIENCE)
                        .ignoreException(DataLostException.class)
                        .until(numbers::size, size -> true))
                .isEqualTo(ENTRIES);
    }
}
