package io.clusterboost.ignite;

import static io.clusterboost.ignite.TestNode.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.ProbeApplication.Numbers;
import io.clusterboost.ignite.internal.members.PauseWatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.ignite.internal.IgniteEx;
import org.junit.jupiter.api.Test;
import org.springframework.test.util.ReflectionTestUtils;

/** What a node has learnt while it was in doubt counts once the doubt has ended. */
class SettledDoubtIT {

    private static final int ENTRIES = 1000;

    @Test
    void aLaterRestartDoesNotWaitForAPeerThatLeftDuringTheDoubt() {
        Hosts hosts = Hosts.forNodes(2);
        try (TestNode stayer = TestNode.start(TestNode.with(Numbers.class), hosts.node(0))) {
            Numbers numbers = stayer.bean(Numbers.class);
            PauseWatch pauses = stayer.bean(PauseWatch.class);
            try (TestNode leaver = TestNode.start(TestNode.with(Numbers.class), hosts.node(1))) {
                TestNode.awaitOneCluster(stayer, leaver);
                numbers.putAll(IntStream.range(0, ENTRIES).boxed().collect(Collectors.toMap(key -> key, key -> "v")));
                await().atMost(PATIENCE)
                        .until(() -> !leaver.bean(Numbers.class).getAllLocal().isEmpty());
                // A doubt lasts for a while after the waking, so one in the future lasts until it is moved.
                ReflectionTestUtils.setField(pauses, "lastWoke", Long.MAX_VALUE);
            }
            await().atMost(PATIENCE).until(() -> hasFinishedDroppingItsPeer(stayer));
            ReflectionTestUtils.setField(pauses, "lastWoke", 1L);
            await().atMost(PATIENCE).until(() -> !pauses.isInDoubt());

            stayer.crashIgnite();

            assertThat(numbers.size()).isEqualTo(ENTRIES);
        }
    }

    private static boolean hasFinishedDroppingItsPeer(TestNode node) {
        IgniteEx ignite = (IgniteEx) node.bean(IgniteHolder.class).get();
        var exchange = ignite.context().cache().context().exchange().lastTopologyFuture();
        return exchange.isDone() && exchange.firstEventCache().serverNodes().size() == 1;
    }
}
