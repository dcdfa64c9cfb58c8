package io.clusterboost.ignite.internal.members;

import io.clusterboost.ignite.NodeJoinedEvent;
import io.clusterboost.ignite.NodeLeftEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.ignite.Ignite;
import org.apache.ignite.events.EventType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Mirrors the running Ignite's topology in memory, without the dead nodes, and tells of joins and departures. */
public final class Topology {

    /** One consistent view. The members include the local node, in the order of joining. */
    public record View(@Nullable Ignite ignite, Map<String, Member> members) {}

    private static final Logger log = LoggerFactory.getLogger(Topology.class);

    /** Sending to a node that is merely silent fails after one of them. */
    private static final int STUCK_AFTER_FAILURE_TIMEOUTS = 10;

    private final NodeDirectory registry;
    private final ClusterEvents events;
    private final OutgoingCall.Factory calls;
    private final Executor executor;
    private final List<Runnable> watchers = new ArrayList<>();
    private volatile View view = new View(null, Map.of());

    public Topology(NodeDirectory registry, ClusterEvents events, OutgoingCall.Factory calls, Executor executor) {
        this.registry = registry;
        this.events = events;
        this.calls = calls;
        this.executor = executor;
    }

    public View view() {
        return view;
    }

    public OutgoingCall.Factory calls() {
        return calls;
    }

    public synchronized void attach(Ignite ignite) {
        view = new View(ignite, Map.of());
        ignite.events()
                .localListen(
                        event -> {
                            refresh();
                            return true;
                        },
                        EventType.EVT_NODE_JOINED,
                        EventType.EVT_NODE_LEFT,
                        EventType.EVT_NODE_FAILED);
        refresh();
    }

    public synchronized void detach() {
        replace(new View(null, Map.of()));
    }

    public synchronized void refresh() {
        Ignite ignite = view.ignite();
        if (ignite == null) {
            return;
        }
        Map<String, Member> members = new LinkedHashMap<>();
        ignite.cluster().forServers().nodes().stream()
                .sorted(Comparator.comparingLong(org.apache.ignite.cluster.ClusterNode::order))
                .forEach(igniteNode -> {
                    String id = Member.idOf(igniteNode);
                    Member known = view.members().get(id);
                    if (igniteNode.isLocal() || !registry.isDead(id)) {
                        members.put(
                                id,
                                known != null && known.igniteNode().id().equals(igniteNode.id())
                                        ? known
                                        : new Member(igniteNode));
                    } else if (known != null) {
                        // Nobody trusts its certificate any more, and Ignite may not have noticed anything.
                        executor.execute(() ->
                                ignite.configuration().getDiscoverySpi().failNode(igniteNode.id(), "Declared dead"));
                    }
                });
        replace(new View(ignite, members));
    }

    public synchronized void setLeaving(String id, boolean leaving) {
        Member member = view.members().get(id);
        if (member == null) {
            return;
        }
        // Only a node that has started says this. One that does not stay long may not have answered its greeting yet.
        markStarted(member);
        if (member.leaving != leaving) {
            member.leaving = leaving;
            if (member.started) {
                announce(member, !leaving);
            }
            watchers.forEach(Runnable::run);
        }
    }

    /**
     * Whether this is the oldest node, and has long been unable even to send a greeting. After a join that failures cut short,
     * Ignite's oldest node can hold back for ever the messages by which the nodes agree on class names and caches.
     */
    public boolean isOldestAndStuck() {
        View now = view;
        Ignite ignite = now.ignite();
        if (ignite == null
                || now.members().values().stream()
                        .limit(1)
                        .noneMatch(oldest -> oldest.igniteNode().isLocal())) {
            return false;
        }
        long patience = TimeUnit.MILLISECONDS.toNanos(
                STUCK_AFTER_FAILURE_TIMEOUTS * ignite.configuration().getFailureDetectionTimeout());
        return now.members().values().stream()
                .map(member -> member.greetingSince)
                .anyMatch(since -> since != null && System.nanoTime() - since > patience);
    }

    /** The watcher runs within each change of the members, so it sees even a state that does not last. */
    public synchronized void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    private void replace(View next) {
        View before = view;
        view = next;
        for (Member member : before.members().values()) {
            if (!next.members().containsValue(member)) {
                member.leave();
                if (member.started && !member.leaving) {
                    announce(member, false);
                }
            }
        }
        for (Member member : next.members().values()) {
            if (!member.igniteNode().isLocal() && !before.members().containsValue(member)) {
                greet(Objects.requireNonNull(next.ignite()), member);
            }
        }
        watchers.forEach(Runnable::run);
    }

    private void markStarted(Member member) {
        if (!member.started && !member.igniteNode().isLocal()) {
            member.started = true;
            announce(member, true);
        }
        watchers.forEach(Runnable::run);
    }

    private void announce(Member member, boolean joined) {
        log.info("Node {} {}", member.node().name(), joined ? "joined" : "left");
        events.publish(joined ? new NodeJoinedEvent(member.node()) : new NodeLeftEvent(member.node()));
    }

    /** A node answers no call before its context has started, so an empty one tells when that is. */
    private void greet(Ignite ignite, Member member) {
        OutgoingCall greeting = calls.to(ignite, List.of(member), new byte[0]);
        executor.execute(() -> {
            member.greetingSince = System.nanoTime();
            try {
                greeting.send();
            } finally {
                member.greetingSince = null;
            }
        });
        var unused = greeting.answerOf(member)
                .whenCompleteAsync((answer, failure) -> greeted(ignite, member, failure), executor);
    }

    private synchronized void greeted(Ignite ignite, Member member, @Nullable Throwable failure) {
        if (!view.members().containsValue(member)) {
            return;
        }
        if (failure == null) {
            markStarted(member);
        } else {
            log.debug("Node {} has not answered a greeting", member.node().name(), failure);
            CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS, executor)
                    .execute(() -> greet(ignite, member));
        }
    }
}
