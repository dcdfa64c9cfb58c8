package io.clusterboost.ignite.internal.forming;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class ClusterHalfTest {

    @Test
    void theSmallerHalfYieldsEvenIfItIsOlder() {
        assertThat(half(1, "a").yieldsTo(half(2, "b", "c"))).isTrue();
        assertThat(half(2, "b", "c").yieldsTo(half(1, "a"))).isFalse();
    }

    @Test
    void newcomersThatBeganOnTheirOwnYieldWhateverTheirNumber() {
        ClusterHalf newcomers = new ClusterHalf("app", Set.of("b", "c"), 5, 5);
        assertThat(newcomers.yieldsTo(half(9, "a"))).isTrue();
        assertThat(half(9, "a").yieldsTo(newcomers)).isFalse();
    }

    @Test
    void betweenEqualsTheYoungerYields() {
        assertThat(half(2, "a").yieldsTo(half(1, "b"))).isTrue();
        assertThat(half(1, "b").yieldsTo(half(2, "a"))).isFalse();
    }

    @Test
    void ofTwinsExactlyOneYields() {
        assertThat(half(1, "a").yieldsTo(half(1, "b")))
                .isNotEqualTo(half(1, "b").yieldsTo(half(1, "a")));
    }

    @Test
    void nobodyYieldsToAStaleViewOrToANodeThatIsStillJoining() {
        assertThat(half(2, "b").yieldsTo(half(1, "a", "b", "c"))).isFalse();
        assertThat(half(2, "b").yieldsTo(half(1))).isFalse();
    }

    @Test
    void aWokenNodeIsDroppedOnlyByItsOwnLine() {
        assertThat(half(1, "a").wentOnWithout("b", 0)).isTrue();
        assertThat(half(1, "a", "b").wentOnWithout("b", 0)).isFalse();
        assertThat(half(1).wentOnWithout("b", 0)).isFalse();
        assertThat(new ClusterHalf("app", Set.of("newcomer"), 5, 5).wentOnWithout("b", 0))
                .isFalse();
    }

    private static ClusterHalf half(long since, String... nodes) {
        return new ClusterHalf("app", Set.of(nodes), 0, since);
    }
}
