package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.internal.members.PauseWatch;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.internal.processors.affinity.AffinityTopologyVersion;
import org.apache.ignite.internal.processors.cache.GridCacheContext;
import org.apache.ignite.internal.processors.cache.distributed.dht.preloader.GridDhtPartitionsExchangeFuture;
import org.apache.ignite.internal.processors.cache.distributed.dht.preloader.PartitionsExchangeAware;

/** Remembers each partition's last primary owner. Once the partition is lost, only that node's copy is surely whole. */
final class LastPrimaries implements PartitionsExchangeAware {

    /**
     * What this node knew last.
     *
     * @param version of the topology, not counting what this node decided on its own after a freeze
     * @param nodes all that may hold newer entries than this one
     */
    record Known(long version, Set<UUID> nodes, Map<Integer, UUID> byPartition) {}

    private final GridCacheContext<?, ?> cache;
    private final PauseWatch pauses;
    private Known known = new Known(0, Set.of(), Map.of());

    /** As Ignite told it last, even during a doubt. */
    private Known latest = known;

    private LastPrimaries(GridCacheContext<?, ?> cache, PauseWatch pauses) {
        this.cache = cache;
        this.pauses = pauses;
    }

    static LastPrimaries follow(GridCacheContext<?, ?> cache, PauseWatch pauses) {
        LastPrimaries primaries = new LastPrimaries(cache, pauses);
        cache.shared().exchange().registerExchangeAwareComponent(primaries);
        cache.grid().cluster().nodeLocalMap().put(keyOf(cache.name()), primaries);
        primaries.note();
        return primaries;
    }

    /** A node that joined after a loss does not know who was lost, so all are asked. */
    static Map<Integer, UUID> askAll(CacheHandle handle) {
        Map<Integer, UUID> all = new HashMap<>();
        handle.ask(new WhoWasPrimary(handle.name())).forEach(all::putAll);
        return all;
    }

    synchronized Known known() {
        return known;
    }

    /** Else a node that left during a doubt would be awaited for ever after the next restart of all nodes. */
    synchronized void trustUnlessInDoubt() {
        if (!pauses.isInDoubt()) {
            known = latest;
        }
    }

    @Override
    public void onDoneAfterTopologyUnlock(GridDhtPartitionsExchangeFuture exchange) {
        note();
    }

    private synchronized void note() {
        var affinity = cache.group().affinity();
        AffinityTopologyVersion version = affinity.lastVersion();
        var owners = affinity.assignments(version);
        Set<Integer> lost = cache.group().topology().lostPartitions();
        Map<Integer, UUID> byPartition = new HashMap<>(known.byPartition());
        Set<UUID> nodes = new HashSet<>();
        for (int partition = 0; partition < owners.size(); partition++) {
            owners.get(partition).forEach(owner -> nodes.add(owner.id()));
            if (!lost.contains(partition) && !owners.get(partition).isEmpty()) {
                byPartition.put(partition, owners.get(partition).get(0).id());
            }
        }
        nodes.addAll(byPartition.values());
        latest = new Known(version.topologyVersion(), Set.copyOf(nodes), byPartition);
        nodes.addAll(known.nodes());
        known = new Known(known.version(), nodes, byPartition);
        trustUnlessInDoubt();
    }

    private static String keyOf(String cache) {
        return LastPrimaries.class.getName() + cache;
    }

    private static final class WhoWasPrimary extends NodeQuery<Map<Integer, UUID>> {

        private static final long serialVersionUID = 1L;

        private final String cache;

        WhoWasPrimary(String cache) {
            this.cache = cache;
        }

        @Override
        Map<Integer, UUID> answerOn(IgniteEx node) {
            LastPrimaries primaries =
                    node.cluster().<String, LastPrimaries>nodeLocalMap().get(keyOf(cache));
            return primaries == null ? new HashMap<>() : primaries.known().byPartition();
        }
    }
}
