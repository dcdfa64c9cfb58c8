package io.clusterboost.batch.internal.table;

import io.clusterboost.batch.internal.work.Transport;
import io.clusterboost.batch.internal.work.Work;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Nodes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The manager's end of the table. A node takes work for as long as it is alive and says so with its heartbeat. */
final class Outbox implements Transport {

    /** The name of that note. */
    static final String TAKES_WORK = "takes-work";

    private final WorkTable table;
    private final NodeRegistry registry;
    private final Traces traces;
    private final Runnable wake;
    private final Map<String, SentWork> awaited = new ConcurrentHashMap<>();
    private volatile boolean closed = true;

    Outbox(WorkTable table, NodeRegistry registry, Traces traces, Runnable wake) {
        this.table = table;
        this.registry = registry;
        this.traces = traces;
        this.wake = wake;
    }

    /** A node that has left counts until its last answers are read, or it would seem to have been lost. */
    @Override
    public List<Nodes.Peer> peers() {
        if (closed) {
            return List.of();
        }
        registry.hurry();
        return Stream.concat(
                        present().stream(),
                        awaited.values().stream()
                                .filter(sent -> !sent.outcome().isDone())
                                .map(SentWork::peer))
                .distinct()
                .toList();
    }

    @Override
    public Crew start(Nodes.Peer peer, Work work) {
        SentWork sent = new SentWork(peer, work, traces.current(), wake);
        awaited.put(sent.id(), sent);
        if (closed) {
            sent.lose();
        }
        wake.run();
        return sent;
    }

    /** The other nodes that took work at the last heartbeat. */
    List<Nodes.Peer> present() {
        return registry.others().stream()
                .filter(row -> row.note(TAKES_WORK).isPresent())
                .map(row -> new Nodes.Peer(row.id(), row.name()))
                .toList();
    }

    boolean isEmpty() {
        return awaited.isEmpty();
    }

    /** Takes in the rows that this node manages, and deletes those that nobody waits for. */
    void follow(Map<String, WorkRow> rows, List<Nodes.Peer> presentBefore, String localId) {
        for (SentWork sent : awaited.values()) {
            if (!sent.outcome().isDone()) {
                sent.follow(rows.get(sent.id()), presentBefore.contains(sent.peer()), localId, table);
            }
        }
        awaited.values().removeIf(sent -> sent.outcome().isDone());
        rows.keySet().stream().filter(id -> !awaited.containsKey(id)).forEach(table::delete);
    }

    /** Until then, and once closed, nobody would carry a request, so a step runs on this node alone. */
    void open() {
        closed = false;
    }

    void close() {
        closed = true;
        awaited.values().forEach(SentWork::lose);
    }
}
