package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.internal.forming.PeerFinder;
import io.clusterboost.ignite.internal.forming.SplitHealer;
import io.clusterboost.ignite.internal.members.NodeDirectory;
import io.clusterboost.ignite.internal.members.PauseWatch;
import io.clusterboost.ignite.internal.members.Topology;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.test.util.ReflectionTestUtils;

/** A healer that is driven by hand, so that a peer can come and go between two of its rounds. */
class FreezeVerdictIT {

    private final Hosts hosts = Hosts.forNodes(3);

    @AutoClose
    private final TestNode sleeper = TestNode.start(TestNode.with(), hosts.node(0));

    @AutoClose
    private final PauseWatch pauses = new PauseWatch(Duration.ofHours(1));

    private final Topology topology = sleeper.bean(Topology.class);
    private final SplitHealer healer = new SplitHealer(
            "any",
            sleeper.bean(NodeDirectory.class),
            topology,
            sleeper.bean(PeerFinder.class),
            pauses,
            (ignite, peer) -> true);

    @Test
    void aPeerThatJoinedJustBeforeTheFreezeMustAnswer() {
        peerComesAndGoes(this::beginDoubt);

        assertThat(verdict()).get().asString().contains("may have newer entries");
    }

    @Test
    void aPeerThatStayedAwakeEndsTheDoubt() {
        try (TestNode peer = TestNode.start(TestNode.with(), hosts.node(1))) {
            TestNode.awaitOneCluster(sleeper, peer);
            beginDoubt();

            assertThat(verdict()).isEmpty();
            assertThat(pauses.isInDoubt()).isFalse();
        }
    }

    @Test
    void aNewcomerDoesNotSpeakForAPeerThatIsGone() {
        peerComesAndGoes(this::beginDoubt);

        try (TestNode newcomer = TestNode.start(TestNode.with(), hosts.node(2, "cluster.expected-nodes=2"))) {
            TestNode.awaitOneCluster(sleeper, newcomer);

            assertThat(verdict()).get().asString().contains("may have newer entries");
        }
    }

    @Test
    void aPeerThatJoinedBetweenTwoFreezesMustAnswer() {
        beginDoubt();
        peerComesAndGoes(() -> {
            assertThat(round()).isEmpty();
            beginDoubt();
        });

        assertThat(verdict()).get().asString().contains("may have newer entries");
    }

    @Test
    void aPeerThatJoinedDuringAnEarlierDoubtMustAnswer() {
        beginDoubt();
        peerComesAndGoes(() -> {
            assertThat(verdict()).isEmpty();
            assertThat(pauses.isInDoubt()).isFalse();
            beginDoubt();
        });

        assertThat(verdict()).get().asString().contains("may have newer entries");
    }

    @Test
    void aPeerThatLeftBeforeTheFreezeIsNotMissed() {
        peerComesAndGoes(() -> {});
        beginDoubt();

        assertThat(verdict()).isEmpty();
        assertThat(pauses.isInDoubt()).isFalse();
    }

    private void peerComesAndGoes(Runnable meanwhile) {
        try (TestNode peer = TestNode.start(TestNode.with(), hosts.node(1))) {
            TestNode.awaitOneCluster(sleeper, peer);
            meanwhile.run();
        }
        await().atMost(TestNode.PATIENCE).until(() -> {
            // Its watchers run under this lock.
            synchronized (topology) {
                return topology.view().members().size() == 1;
            }
        });
    }

    private void beginDoubt() {
        ReflectionTestUtils.setField(pauses, "lastWoke", pauses.lastWoke() + 1);
    }

    /** The first round after a freeze only listens. */
    private Optional<String> verdict() {
        return round().or(this::round);
    }

    private Optional<String> round() {
        return ReflectionTestUtils.invokeMethod(healer, "verdictOnFreeze");
    }
}
