package io.clusterboost.ignite;

import static io.clusterboost.ignite.TestNode.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.ProbeApplication.Numbers;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.ignite.ShutdownPolicy;
import org.apache.ignite.internal.IgnitionEx;
import org.apache.ignite.internal.processors.affinity.AffinityTopologyVersion;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A node joins before the others have redrawn the partition map for nodes that took entries with them. */
class JoinDuringLossIT {

    private static final int ENTRIES = 1000;

    private final Hosts hosts = Hosts.forNodes(4);

    @AutoClose
    private final TestNode survivor = TestNode.start(TestNode.with(Numbers.class), hosts.node(0));

    @AutoClose
    private final TestNode second = TestNode.start(TestNode.with(Numbers.class), hosts.node(1));

    @AutoClose
    private final TestNode third = TestNode.start(TestNode.with(Numbers.class), hosts.node(2));

    @Test
    void theNewcomerIsToldOfTheLossAndRefusesEveryLostKey() {
        Numbers numbers = survivor.bean(Numbers.class);
        numbers.putAll(keys().boxed().collect(Collectors.toMap(key -> key, key -> "v")));
        var exchanges = survivor.ignite().context().cache().context().exchange();
        long version = survivor.ignite().cluster().topologyVersion();
        await().atMost(PATIENCE).until(() -> exchanges.lastTopologyFuture().rebalanced());
        var affinity = survivor.ignite().<Integer>affinity(numbers.getName());
        var own = survivor.ignite().localNode();
        List<Integer> lost = keys().filter(key -> !affinity.isPrimaryOrBackup(own, key))
                .boxed()
                .toList();

        // Holds the redrawing until both have left and the newcomer has joined.
        exchanges.mergeExchangesTestWaitVersion(new AffinityTopologyVersion(version + 3), null);
        stopWithoutHandover(second);
        stopWithoutHandover(third);

        try (TestNode newcomer =
                TestNode.start(TestNode.with(Numbers.class), hosts.node(3, "cluster.expected-nodes=2"))) {
            Numbers seenByNewcomer = newcomer.bean(Numbers.class);
            assertThat(lost)
                    .isNotEmpty()
                    .allSatisfy(key -> assertThatExceptionOfType(DataLostException.class)
                            .isThrownBy(() -> seenByNewcomer.containsKey(key)));
            assertThatExceptionOfType(DataLostException.class).isThrownBy(seenByNewcomer::size);
            await().atMost(PATIENCE)
                    .until(() -> !newcomer.events(DataLostEvent.class).isEmpty());
        }
    }

    private static IntStream keys() {
        return IntStream.range(0, ENTRIES);
    }

    private static void stopWithoutHandover(TestNode node) {
        IgnitionEx.stop(node.ignite().name(), true, ShutdownPolicy.IMMEDIATE, false);
    }
}
