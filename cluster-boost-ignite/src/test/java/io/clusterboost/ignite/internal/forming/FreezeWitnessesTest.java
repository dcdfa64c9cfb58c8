package io.clusterboost.ignite.internal.forming;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.ignite.internal.members.Member;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.ignite.spi.discovery.tcp.internal.TcpDiscoveryNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.BeanUtils;

/** Node "a" has just woken. Before its freeze, it had the peers "b" and "c". */
class FreezeWitnessesTest {

    private final Member b = member("b");
    private final Member c = member("c");
    private final Member newcomer = member("new");
    private Set<Member> present = Set.of();
    private boolean inDoubt;
    private final FreezeWitnesses witnesses = new FreezeWitnesses(() -> present, () -> inDoubt);

    @BeforeEach
    void freezeAndWake() {
        peersAre(b, c);
        inDoubt = true;
        witnesses.beginHearing();
    }

    @Test
    void aPeerThatStayedAwakeSpeaksForOneThatDied() {
        witnesses.hear("a", awake(b, "a", "b"));

        assertThat(witnesses.missing()).isEmpty();
    }

    @Test
    void aPeerThatFrozeTooSpeaksOnlyForItself() {
        witnesses.hear("a", woken(b, "a", "b", "c"));
        witnesses.hear("a", awake(b, "a", "b"));

        assertThat(witnesses.missing()).containsExactly(c);
    }

    @Test
    void aSuccessorAtThePeersAddressSpeaksForNobody() {
        witnesses.hear("a", awake(b, "successor"));
        witnesses.hear("a", awake(b, "a", "successor"));

        assertThat(witnesses.missing()).containsExactlyInAnyOrder(b, c);
    }

    @Test
    void aPeerThatHasRestartedIgniteSpeaksOnlyForItself() {
        peersAre(member("b"));
        witnesses.hear("a", awake(b, "a", "b"));

        assertThat(witnesses.missing()).containsExactly(c);
    }

    @Test
    void aPeerMustAnswerAgainAfterAFurtherFreeze() {
        witnesses.hear("a", awake(b, "a", "b", "c"));
        witnesses.beginHearing();

        assertThat(witnesses.missing()).containsExactlyInAnyOrder(b, c);
    }

    @Test
    void aNewcomerSpeaksOnlyForItself() {
        peersAre(newcomer);
        witnesses.beginHearing();
        witnesses.hear("a", awake(newcomer, "a", "new"));
        peersAre();

        assertThat(witnesses.missing()).containsExactlyInAnyOrder(b, c);
    }

    @Test
    void aSilentNewcomerIsMissedOnceItIsGone() {
        peersAre(newcomer);
        witnesses.beginHearing();
        assertThat(witnesses.missing()).doesNotContain(newcomer);

        peersAre();
        assertThat(witnesses.missing()).contains(newcomer);
    }

    @Test
    void aNewcomerSpeaksForAllOnceTheDoubtHasEnded() {
        inDoubt = false;
        peersAre(b, newcomer);
        inDoubt = true;
        witnesses.beginHearing();
        assertThat(witnesses.missing()).containsExactlyInAnyOrder(b, newcomer);

        witnesses.hear("a", awake(newcomer, "a", "new"));
        assertThat(witnesses.missing()).isEmpty();
    }

    private void peersAre(Member... peers) {
        present = Set.of(peers);
        witnesses.notePeers();
    }

    private static Member member(String id) {
        TcpDiscoveryNode node = new TcpDiscoveryNode() {
            @Override
            public Collection<InetSocketAddress> socketAddresses() {
                return List.of(InetSocketAddress.createUnresolved(id, 1));
            }
        };
        node.setAttributes(Map.of("clusterboost.id", id, "clusterboost.name", id));
        return BeanUtils.instantiateClass(BeanUtils.getResolvableConstructor(Member.class), node);
    }

    private static PeerFinder.Answer awake(Member at, String... nodes) {
        return new PeerFinder.Answer(at.address(), new ClusterHalf("app", Set.of(nodes), 0, 0));
    }

    private static PeerFinder.Answer woken(Member at, String... nodes) {
        return new PeerFinder.Answer(at.address(), new ClusterHalf("app", Set.of(nodes), Long.MAX_VALUE, 0));
    }
}
