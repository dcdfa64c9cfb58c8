package io.clusterboost.ignite.internal.forming;

import io.clusterboost.ignite.internal.members.Member;
import io.clusterboost.ignite.internal.members.NodeDirectory;
import io.clusterboost.ignite.internal.members.PauseWatch;
import io.clusterboost.ignite.internal.members.Topology;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.apache.ignite.Ignite;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks for another half of the cluster, and says when this node should move to it. One thread drives it. */
public final class SplitHealer {

    private static final Logger log = LoggerFactory.getLogger(SplitHealer.class);

    /** Rounds of silence from a live node before it is worth a warning. */
    private static final int PATIENCE = 5;

    private final String cluster;
    private final NodeDirectory registry;
    private final Topology topology;
    private final PeerFinder scout;
    private final PauseWatch pauses;
    private final BiPredicate<Ignite, Member> mayHaveWrites;
    private final FreezeWitnesses witnesses;
    private Map<String, Integer> silentRounds = Map.of();
    private long witnessedPause;
    private boolean outranked;
    private volatile boolean outside;

    /** The predicate says whether a peer that has fallen silent may hold entries which this node lacks. */
    public SplitHealer(
            String cluster,
            NodeDirectory registry,
            Topology topology,
            PeerFinder scout,
            PauseWatch pauses,
            BiPredicate<Ignite, Member> mayHaveWrites) {
        this.cluster = cluster;
        this.registry = registry;
        this.topology = topology;
        this.scout = scout;
        this.pauses = pauses;
        this.mayHaveWrites = mayHaveWrites;
        witnesses = new FreezeWitnesses(this::presentPeers, pauses::isInDoubt);
        // Once a round would be too seldom: a freeze may follow a peer's join at once.
        topology.watch(witnesses::notePeers);
        topology.watch(() -> presentPeers().forEach(scout::notePortOf));
    }

    /** Thread-safe. A node left alone by its own freeze has missed writes, so its age no longer counts. */
    ClusterHalf ownHalf() {
        Topology.View view = topology.view();
        Map<String, Member> members = view.members();
        long founded =
                view.ignite() == null || members.isEmpty() ? Long.MAX_VALUE : ClusterHalf.foundingOf(view.ignite());
        long since = members.values().stream().mapToLong(Member::since).min().orElse(Long.MAX_VALUE);
        return new ClusterHalf(
                cluster, members.keySet(), founded, members.size() == 1 ? Math.max(since, pauses.lastWoke()) : since);
    }

    /** Thread-safe. What a node knows just after a freeze may be stale, so nobody should join it or yield to it. */
    ClusterHalf halfToTell() {
        ClusterHalf own = ownHalf();
        return pauses.isInDoubt() ? new ClusterHalf(cluster, own.nodes(), Long.MAX_VALUE, own.since()) : own;
    }

    /** A new run of Ignite has missed nothing. */
    void startAfresh() {
        witnesses.forget();
        pauses.settle(pauses.lastWoke());
    }

    /**
     * Asks the peers, after a freeze, whether they went on without this node. Then it has missed writes and must rejoin
     * them, however many nodes froze with it. Returns why Ignite must restart, if it must.
     */
    Optional<String> verdictOnFreeze() {
        witnesses.notePeers();
        if (!pauses.isInDoubt()) {
            return Optional.empty();
        }
        List<InetSocketAddress> peers = witnesses.addresses();
        boolean verdictHadTime = peers.isEmpty() || !pauses.hasJustWoken();
        String own = registry.identity().id();
        if (witnessedPause != pauses.lastWoke()) {
            witnessedPause = pauses.lastWoke();
            witnesses.beginHearing();
            verdictHadTime = peers.isEmpty();
        }
        long founded = ownHalf().founded();
        for (PeerFinder.Answer answer : scout.askAll(peers.stream())) {
            if (answer.half().wentOnWithout(own, founded)) {
                return Optional.of("the other nodes dropped this one while it was frozen");
            }
            witnesses.hear(own, answer);
        }
        if (!verdictHadTime) {
            return Optional.empty();
        }
        if (witnesses.missing().stream().anyMatch(this::mayHaveTakenWrites)) {
            return Optional.of("a node that may have newer entries has not answered since this one was frozen");
        }
        pauses.settle(witnessedPause);
        witnesses.notePeers();
        return Optional.empty();
    }

    /** True after two rounds in a row, as a node that is just joining or leaving looks like a half for a moment. */
    boolean shouldYield() {
        Map<String, Member> members = topology.view().members();
        List<PeerFinder.Answer> answers =
                scout.lookBeyond(members.values().stream().map(Member::address).collect(Collectors.toSet()));
        warnOfSilentPeers(members.keySet(), answers);
        ClusterHalf own = ownHalf();
        boolean before = outranked;
        boolean now = answers.stream().anyMatch(answer -> own.yieldsTo(answer.half()));
        outranked = now && !before;
        outside = now || own.yieldsTo(silentHalf(own.founded()));
        return now && before && !pauses.isInDoubt();
    }

    /** Thread-safe. Whether a stronger half exists, within reach or not. */
    public boolean isOutside() {
        return outside;
    }

    private Set<Member> presentPeers() {
        return topology.view().members().values().stream()
                .filter(member -> !member.igniteNode().isLocal())
                .collect(Collectors.toSet());
    }

    private boolean mayHaveTakenWrites(Member peer) {
        Ignite ignite = topology.view().ignite();
        return ignite != null && mayHaveWrites.test(ignite, peer);
    }

    private ClusterHalf silentHalf(long founded) {
        List<NodeDirectory.Peer> silent = registry.peers().stream()
                .filter(peer ->
                        peer.beating() && silentRounds.getOrDefault(peer.node().id(), 0) > 1)
                .toList();
        return new ClusterHalf(
                cluster,
                silent.stream().map(peer -> peer.node().id()).collect(Collectors.toSet()),
                founded,
                silent.stream().mapToLong(NodeDirectory.Peer::since).min().orElse(Long.MAX_VALUE));
    }

    private void warnOfSilentPeers(Set<String> members, List<PeerFinder.Answer> answers) {
        Map<String, Integer> rounds = new HashMap<>();
        for (NodeDirectory.Peer peer : registry.peers()) {
            String id = peer.node().id();
            if (!members.contains(id)
                    && answers.stream().noneMatch(answer -> answer.address().equals(peer.address()))) {
                int round = silentRounds.getOrDefault(id, 0) + 1;
                rounds.put(id, round);
                if (round == PATIENCE) {
                    log.warn(
                            "Node {} is alive in the database but does not answer at {}:{}. Check the network, and its cluster.address.",
                            peer.node().name(),
                            peer.address().getHostString(),
                            peer.address().getPort());
                }
            }
        }
        silentRounds = rounds;
    }
}
