package io.clusterboost.ignite.internal.forming;

import java.util.HashSet;
import java.util.Set;

/**
 * What the peers have said since this node woke from a freeze. One that says nothing may have dropped this node, taken
 * writes and died. It does no I/O, and is not thread-safe.
 */
final class FreezeWitnesses {

    private final String own;
    private final Set<String> heard = new HashSet<>();
    private boolean oneStayedAwake;

    FreezeWitnesses(String own) {
        this.own = own;
    }

    /** Takes the answer from a peer's address, where another node may listen by now. */
    void hear(String peer, ClusterHalf half) {
        if (half.nodes().contains(own) && half.nodes().contains(peer) && heard.add(peer)) {
            oneStayedAwake |= !half.hasJustWoken();
        }
    }

    /** A peer that stayed awake speaks for all. One that froze too speaks only for itself. */
    boolean speakFor(String peer) {
        return oneStayedAwake || heard.contains(peer);
    }
}
