package io.clusterboost.jdbc.internal.nodes;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Renews this node's lease, watches the other nodes' and declares the overdue ones dead. One thread drives it. */
final class Heartbeat {

    private record Lease(NodeRegistry.Identity identity, long validUntil) {}

    private static final Log log = LogFactory.getLog(Heartbeat.class);
    private static final Duration PURGE_INTERVAL = Duration.ofHours(1);

    private final NodeTable table;
    private final String name;
    private final String certificate;
    private final Duration duration;
    private final BiConsumer<String, String> onDeath;
    private final LeaseJudge judge;
    private volatile Lease lease;
    private volatile List<NodeRow> others = List.of();
    private long nextPurge = System.nanoTime();

    /** Takes the first lease. */
    Heartbeat(NodeTable table, String name, String certificate, Duration duration, BiConsumer<String, String> onDeath) {
        this.table = table;
        this.name = name;
        this.certificate = certificate;
        this.duration = duration;
        this.onDeath = onDeath;
        this.judge = new LeaseJudge(duration);
        this.lease = register();
    }

    NodeRegistry.Identity identity() {
        return lease.identity();
    }

    boolean holds() {
        return lease.validUntil() - System.nanoTime() > 0;
    }

    /** Returns the pause before the next heartbeat, which is at most the usual one. */
    Duration beat(String notes, Duration usual) {
        try {
            long asked = System.nanoTime();
            renew(asked, notes);
            watch(asked);
            purgeIfDue(asked);
            return judge.pause(usual, others);
        } catch (RuntimeException | Error failure) {
            judge.heartbeatFailed();
            throw failure;
        }
    }

    private Lease register() {
        String id = UUID.randomUUID().toString();
        long asked = System.nanoTime();
        table.insert(id, name, certificate, duration);
        long since = table.find(id).orElseThrow().startedAt();
        return new Lease(new NodeRegistry.Identity(id, since), asked + duration.toNanos());
    }

    private void renew(long asked, String notes) {
        NodeRegistry.Identity identity = identity();
        if (table.renew(identity.id(), notes)) {
            lease = new Lease(identity, asked + duration.toNanos());
            return;
        }
        lease = new Lease(identity, asked);
        lease = register();
        log.warn(
                "This node was declared dead while it was frozen or cut off from the database. It goes on as a new node.");
        onDeath.accept(identity.id(), name);
    }

    private void watch(long asked) {
        List<NodeRow> alive = new ArrayList<>(table.alive());
        alive.removeIf(row -> row.id().equals(identity().id()));
        for (NodeRow overdue : judge.overdue(asked, System.nanoTime(), alive)) {
            if (table.declareDead(overdue)) {
                log.info("Node %s is declared dead after %d ms without a heartbeat"
                        .formatted(overdue.name(), overdue.sinceHeartbeat().toMillis()));
                alive.remove(overdue);
            }
        }
        Set<String> ids = alive.stream().map(NodeRow::id).collect(Collectors.toSet());
        List<NodeRow> before = others;
        others = List.copyOf(alive);
        before.stream().filter(row -> !ids.contains(row.id())).forEach(row -> onDeath.accept(row.id(), row.name()));
    }

    /** The other live nodes as of the last heartbeat, oldest first. */
    List<NodeRow> others() {
        return others;
    }

    private void purgeIfDue(long now) {
        if (now - nextPurge >= 0) {
            nextPurge = now + PURGE_INTERVAL.toNanos();
            table.purge();
        }
    }
}
