package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.internal.members.Member;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Which peers must answer after this node woke from a freeze. One that says nothing may have dropped this node, taken
 * writes and died. It does no I/O, and is thread-safe.
 */
final class FreezeWitnesses {

    private final Supplier<Set<Member>> present;
    private final BooleanSupplier inDoubt;
    private Set<Member> beforeDoubt = Set.of();

    /** Also those that joined during the doubt, because a further freeze may follow. */
    private final Set<Member> known = new HashSet<>();

    private final Set<Member> silent = new HashSet<>();

    FreezeWitnesses(Supplier<Set<Member>> present, BooleanSupplier inDoubt) {
        this.present = present;
        this.inDoubt = inDoubt;
    }

    synchronized void notePeers() {
        // Read first: a freeze between these two lines must not pass for the time before it.
        Set<Member> peers = present.get();
        if (!inDoubt.getAsBoolean()) {
            forget();
            beforeDoubt = peers;
        }
        known.addAll(peers);
    }

    synchronized void forget() {
        beforeDoubt = Set.of();
        known.clear();
        silent.clear();
    }

    synchronized List<InetSocketAddress> addresses() {
        return known.stream().map(Member::address).distinct().toList();
    }

    /** What a peer said before the latest freeze no longer counts. */
    synchronized void beginHearing() {
        silent.addAll(known);
    }

    /** A peer that stayed awake speaks for all. One that froze too, joined or restarted speaks only for itself. */
    synchronized void hear(String own, PeerFinder.Answer answer) {
        if (!answer.half().nodes().contains(own)) {
            return;
        }
        for (Member peer : known) {
            if (cameFrom(answer, peer)
                    && silent.remove(peer)
                    && beforeDoubt.contains(peer)
                    && !isReplaced(peer)
                    && !answer.half().hasJustWoken()) {
                silent.clear();
            }
        }
    }

    /** A newcomer that is still a member may only be slow to start. */
    synchronized List<Member> missing() {
        Set<Member> peers = present.get();
        return silent.stream()
                .filter(peer -> beforeDoubt.contains(peer) || !peers.contains(peer))
                .toList();
    }

    /** Another node may listen at the address by now. */
    private static boolean cameFrom(PeerFinder.Answer answer, Member peer) {
        return answer.address().equals(peer.address())
                && answer.half().nodes().contains(peer.node().id());
    }

    /** A node keeps its id and address when it restarts Ignite, and then seems to have been awake all along. */
    private boolean isReplaced(Member peer) {
        return present.get().stream()
                .anyMatch(other -> !other.equals(peer) && other.address().equals(peer.address()));
    }
}
