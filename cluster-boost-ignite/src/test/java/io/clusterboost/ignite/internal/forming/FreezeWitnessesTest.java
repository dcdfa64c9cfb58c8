package io.clusterboost.ignite.internal.forming;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class FreezeWitnessesTest {

    private final FreezeWitnesses witnesses = new FreezeWitnesses("a");

    @Test
    void aPeerThatStayedAwakeSpeaksForOneThatDied() {
        witnesses.hear("b", awake("a", "b"));

        assertThat(witnesses.speakFor("c")).isTrue();
    }

    @Test
    void aPeerThatFrozeTooSpeaksOnlyForItself() {
        witnesses.hear("b", woken("a", "b", "c"));
        witnesses.hear("b", awake("a", "b"));

        assertThat(witnesses.speakFor("b")).isTrue();
        assertThat(witnesses.speakFor("c")).isFalse();
    }

    @Test
    void aSuccessorAtThePeersAddressSpeaksForNobody() {
        witnesses.hear("b", awake("successor"));
        witnesses.hear("b", awake("a", "successor"));

        assertThat(witnesses.speakFor("b")).isFalse();
    }

    private static ClusterHalf awake(String... nodes) {
        return new ClusterHalf("app", Set.of(nodes), 0, 0);
    }

    private static ClusterHalf woken(String... nodes) {
        return new ClusterHalf("app", Set.of(nodes), Long.MAX_VALUE, 0);
    }
}
